"""The maps that the start screen lists: those opened lately, and those in its own folder."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from argsift.map_folder.layout import LOG, MAP_FOLDER
from argsift.storage.files import write_json

MAPS_LISTED = 20


def remember(folder: Path) -> None:
    """Put the map first in the list. A list that cannot be written must not stop a review."""
    folders = list(dict.fromkeys([folder, *_remembered()]))[:MAPS_LISTED]
    with suppress(OSError):
        write_json(_list_file(), list(map(str, folders)))


def recent_maps(working_folder: Path) -> list[dict[str, Any]]:
    """Describe each map, the one that changed last first."""
    nearby = [record.parent for record in working_folder.glob(f"*/{MAP_FOLDER.record}")]
    maps = []
    for folder in dict.fromkeys([*_remembered(), *nearby]):
        with suppress(OSError, ValueError, KeyError, TypeError):
            if MAP_FOLDER.is_kind_of(folder):
                maps.append(_described(folder))
    return sorted(maps, key=lambda one: one["changed"], reverse=True)[:MAPS_LISTED]


def _described(folder: Path) -> dict[str, Any]:
    """Read only what every format's record has, as opening a map takes seconds."""
    record = folder / MAP_FOLDER.record
    run = json.loads(record.read_bytes())
    return {
        "folder": str(folder),
        "name": folder.name,
        "questions": list(run["topics"]),
        "changed": max(file.stat().st_mtime for file in (record, folder / LOG) if file.exists()),
        "takes_late_responses": not run.get("search"),
    }


def _remembered() -> list[Path]:
    try:
        return list(map(Path, json.loads(_list_file().read_bytes())))
    except (OSError, ValueError, TypeError):
        return []


def _list_file() -> Path:
    return user_state_path("argsift", appauthor=False) / "recent.json"
