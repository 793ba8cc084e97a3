"""The map as one offline page."""

import base64
import hashlib
from pathlib import Path

from argsift.map_tables import MapTables
from argsift.outputs.page_data import page_data
from argsift.templating import template

FOLDER = Path(__file__).with_name("templates")
ROWS_LISTED = 50
SCRIPTS = ("map_model.js", "map_quotes.js", "map_groups.js", "map_page.js")


def render_map(tables: MapTables) -> str:
    script = "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in SCRIPTS)
    return template(FOLDER / "map.html").render(
        data=page_data(tables),
        run=tables.run,
        skipped=[
            {"source": source, "reason": reason, "rows": rows["row"].dropna().tolist()}
            for (source, reason), rows in tables.skipped.groupby(["source", "reason"], sort=False)
        ],
        rows_listed=ROWS_LISTED,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
