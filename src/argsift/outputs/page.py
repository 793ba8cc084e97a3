"""The map as one offline page."""

import base64
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from argsift.maps.tables import MapTables
from argsift.outputs import remarks
from argsift.outputs.citing import spreadsheet_rows
from argsift.outputs.page_data import page_data, title_of
from argsift.templating import template

FOLDER = Path(__file__).with_name("templates")
ROWS_LISTED = 50
POINTS_WITHOUT_SCRIPTS = 20
# The review app runs these too, with its own in place of report.js.
SHARED_SCRIPTS = [
    FOLDER / "scripts" / f"{name}.js"
    for name in (
        *("words", "map", "view", "elements", "focus", "links", "search", "selection", "counts"),
        *("respondents", "figures", "quotes", "writing", "points", "groups", "closed"),
        *("headline", "question", "page"),
    )
]


def render_map(tables: MapTables) -> str:
    tables = tables.shown()
    return render_page(
        tables,
        scripts=[*SHARED_SCRIPTS, FOLDER / "scripts" / "report.js"],
        data=page_data(tables),
        closed={name: remarks.closed_result(tables, name) for name in tables.run.closed},
        summaries=[_summary(tables, topic) for topic in tables.run.topics],
    )


def inline_script(scripts: Iterable[Path]) -> dict[str, str]:
    """Join the scripts into one, and give the digest by which a page allows only that one."""
    script = "\n".join(path.read_text(encoding="utf-8") for path in scripts)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": script, "script_hash": digest}


def render_page(tables: MapTables, scripts: Iterable[Path], **values: Any) -> str:
    skipped = tables.skipped.assign(row=spreadsheet_rows(tables.skipped, tables.run))
    return template(FOLDER / "map.html").render(
        run=tables.run,
        title=tables.run.writing.title or title_of(tables.run),
        skipped=[
            {"source": source, "reason": reason, "rows": rows["row"].dropna().tolist()}
            for (source, reason), rows in skipped.groupby(["source", "reason"], sort=False)
        ],
        rows_listed=ROWS_LISTED,
        **inline_script(scripts),
        **values,
    )


def _summary(tables: MapTables, topic: str) -> dict[str, Any]:
    """Return what a reader without scripts gets."""
    points = tables.clusters[(tables.clusters["topic"] == topic) & ~tables.clusters["candidate"]]
    largest = points.sort_values("comments", ascending=False, kind="stable")
    return {
        "headline": remarks.headline(tables, topic),
        "points": {
            stance: rows[["name", "comments"]].head(POINTS_WITHOUT_SCRIPTS).to_dict("records")
            for stance, rows in largest.groupby("stance")
        },
    }
