"""What a rerun takes over from the map that it replaces."""

from pathlib import Path

from argsift.errors import InputError
from argsift.mapping.folder import MAP_FOLDER
from argsift.mapping.result import ArgumentMap


def map_to_replace(folder: Path) -> ArgumentMap | None:
    """Refuses a folder that cannot be replaced. A damaged map has nothing to pass on."""
    MAP_FOLDER.check_writable(folder)
    try:
        return ArgumentMap.load(folder)
    except InputError:
        return None
