"""Where a file that is made from a map, such as a report, may be written."""

from pathlib import Path

from argsift.errors import InputError
from argsift.maps.folder import MAP_FOLDER
from argsift.maps.keys import path_key
from argsift.maps.tables import MapTables
from argsift.storage.destinations import check_outputs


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
