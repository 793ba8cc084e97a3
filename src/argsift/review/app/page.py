"""The app's page: the report's, with a bar above it and scripts that edit."""

from pathlib import Path

from argsift.maps.tables import MapTables
from argsift.outputs.page import SHARED_SCRIPTS, render_page

FOLDER = Path(__file__).with_name("templates")
SCRIPTS = [
    FOLDER / "scripts" / f"{name}.js"
    for name in ("client", "prompts", "commands", "keys", "queue", "sample", "screens")
]
PARTS = {"style": "review.css", "header": "header.html", "dialogs": "dialogs.html"}


def render_app(tables: MapTables) -> str:
    parts = {part: (FOLDER / name).read_text(encoding="utf-8") for part, name in PARTS.items()}
    return render_page(tables, [*SHARED_SCRIPTS, *SCRIPTS], app=parts)
