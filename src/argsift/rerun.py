"""What a rerun takes over from the map that it replaces."""

from pathlib import Path

from argsift.argument_map import ArgumentMap, check_replaceable
from argsift.errors import InputError
from argsift.maps.folder import MAP_FOLDER, locked
from argsift.maps.store import stored_log


def map_to_replace(folder: Path) -> ArgumentMap | None:
    """Refuses a folder that cannot be replaced. A damaged map can be, unless it has edits."""
    with locked(folder):
        check_replaceable(folder)
        if not MAP_FOLDER.is_kind_of(folder):
            return None
        has_edits = bool(stored_log(folder))
        try:
            return ArgumentMap.load(folder)
        except InputError:
            if has_edits:
                raise
            return None
