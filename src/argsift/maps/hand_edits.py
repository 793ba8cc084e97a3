"""Noticing that someone has changed a map's CSV files, which writing the map would erase."""

import json
from pathlib import Path

from argsift.errors import InputError
from argsift.maps.folder import CHECKSUMS, COUNT_FILES
from argsift.maps.migrations import format_1_csv
from argsift.storage.files import text_checksum

CSV_FILES = ("clusters.csv", "sentences.csv", "positions.csv", "skipped.csv", *COUNT_FILES)
Checksums = dict[str, list[str]]  # by file; an interrupted review may have left two


def checksums_of(folder: Path) -> Checksums:
    return {name: [text_checksum(folder / name)] for name in CSV_FILES if (folder / name).exists()}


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
