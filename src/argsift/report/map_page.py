"""The map as one offline page."""

import base64
import hashlib
from typing import Any

import pandas as pd

from argsift.report.templating import FOLDER, TEMPLATES

ROWS_LISTED = 50
SCRIPTS = ("map_model.js", "map_quotes.js", "map_groups.js", "map_page.js")


def render_map(data: dict[str, Any], run: dict[str, Any], skipped: pd.DataFrame) -> str:
    script = "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in SCRIPTS)
    return TEMPLATES.get_template("map.html").render(
        data=data,
        run=run,
        skipped=[
            {"source": source, "reason": reason, "rows": rows["row"].dropna().tolist()}
            for (source, reason), rows in skipped.groupby(["source", "reason"], sort=False)
        ],
        rows_listed=ROWS_LISTED,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
