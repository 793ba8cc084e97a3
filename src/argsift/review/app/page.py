"""The app's pages. The review is the report, with a bar above it and scripts that edit."""

from pathlib import Path

from argsift.maps.tables import MapTables
from argsift.outputs import page
from argsift.templating import template

FOLDER = Path(__file__).with_name("templates")
REVIEW_SCRIPTS = [
    FOLDER / "scripts" / f"{name}.js"
    for name in (
        *("requests", "client", "fields", "prompts", "frame", "write", "commands", "keys"),
        *("queue", "sample", "export", "screens"),
    )
]
START_SCRIPTS = [
    *(page.FOLDER / "scripts" / f"{name}.js" for name in ("words", "elements", "focus")),
    *(FOLDER / "scripts" / f"{name}.js" for name in ("requests", "fields")),
    *(FOLDER / "start" / f"{name}.js" for name in ("home", "columns", "plan", "progress", "start")),
]
PARTS = {"style": "review.css", "header": "header.html", "dialogs": "dialogs.html"}


def render_app(tables: MapTables) -> str:
    parts = {part: (FOLDER / name).read_text(encoding="utf-8") for part, name in PARTS.items()}
    return page.render_page(tables, [*page.SHARED_SCRIPTS, *REVIEW_SCRIPTS], app=parts)


def render_start() -> str:
    styles = [page.FOLDER / "map.css", FOLDER / "review.css", FOLDER / "start" / "start.css"]
    return template(FOLDER / "start" / "start.html").render(
        style="\n".join(path.read_text(encoding="utf-8") for path in styles),
        **page.inline_script(START_SCRIPTS),
    )
