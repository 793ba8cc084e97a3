"""What writing must not replace: a newer map, CSV files changed by hand, and a map's inputs."""

import json
from pathlib import Path

from argsift.errors import InputError
from argsift.map_folder.layout import CHECKSUMS, MAP_FOLDER, stored_run
from argsift.map_folder.migrations import format_1_csv
from argsift.map_folder.table_files import checksums_of
from argsift.maps.keys import path_key
from argsift.maps.run import FORMAT
from argsift.maps.tables import MapTables
from argsift.storage.destinations import check_outputs


def refuse_newer(folder: Path) -> None:
    stored = stored_run(folder).get("format")
    if isinstance(stored, int) and stored > FORMAT:
        raise InputError(f"{folder} is from a newer argsift. Upgrade to use it.")


def refuse_inside_map(path: Path) -> None:
    if MAP_FOLDER.is_kind_of(path.parent):
        raise InputError(f"{path.parent} is a map, which a rerun replaces. Name another folder.")


def check_destination(path: Path, tables: MapTables, force: bool) -> None:
    """Refuses a place inside a map, and any of this map's inputs, whatever `force` says."""
    refuse_inside_map(path)
    rows_skipped = tables.skipped[tables.skipped["row"].notna()]
    read = [tables.positions, tables.respondents, rows_skipped]
    sources = [Path(source) for rows in read for source in rows["source"].unique()]
    # By name too, since the map may have been made from another working folder.
    if path.exists() and path.name.casefold() in {source.name.casefold() for source in sources}:
        raise InputError(f"{path} has the name of the map's input. Name another file.")
    if path.exists() and path_key(path) in (tables.run.other_inputs or []):
        raise InputError(f"{path} is part of the map's input. Name another file.")
    check_outputs([path], sources, force)


def refuse_hand_edits(folder: Path) -> None:
    if changed := _changed_files(folder):
        raise InputError(
            f"{folder / changed[0]} was changed by hand, and this would erase the changes. "
            "Move that file out of the folder, name a new folder with --out, or map again with "
            "--force. Corrections made in a review are kept."
        )


def ignored_hand_edits(folder: Path) -> list[str]:
    """Return the warnings for whoever exports the map."""
    return [
        f"{folder / name} was changed by hand, and the export does not follow it. Make the "
        "changes with `argsift review`."
        for name in _changed_files(folder)
    ]


def _changed_files(folder: Path) -> list[str]:
    """Where the means to tell are damaged, so is the map, which may then be replaced."""
    try:
        if (folder / CHECKSUMS).exists():
            known = json.loads((folder / CHECKSUMS).read_bytes())
            now = checksums_of(folder)
            return [name for name in now if now[name][0] not in known.get(name, [])]
        return format_1_csv.changed_files(folder)
    except (OSError, ValueError, KeyError, TypeError):
        return []
