"""Which files to read, of the files and folders that a user named."""

import os
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from argsift.documents.opening import check_size, parsing, storable
from argsift.errors import InputError
from argsift.storage.destinations import is_own_output

MAX_FILES = 100_000
INDEX_FILE = "argsift-index.sqlite"
REPORT_CATEGORY = "argsift report"  # in the properties of a Word or Excel export
OWN_FOLDERS = {
    "map": {"run.json", "sentences.parquet"},
    "index": {INDEX_FILE},
    "audit": {"audit.json", "findings.csv"},
}


class InputFile(NamedTuple):
    path: Path
    in_folder: bool  # and not named itself, so that it is skipped if it cannot be read


@dataclass
class Listing:
    """Each file to read, once, and the source, row (None) and reason of what was passed over."""

    files: list[InputFile] = field(default_factory=list)
    skipped: list[tuple[str, int | None, str]] = field(default_factory=list)

    def skip(self, path: Path, reason: str) -> None:
        self.skipped.append((storable(str(path)), None, reason))


def list_files(paths: Sequence[Path]) -> Listing:
    listing, seen = Listing(), set()
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
        found = _walk(path, listing, is_named=True) if path.is_dir() else [path]
        for number, file in enumerate(found):
            if number == MAX_FILES:
                raise InputError(f"{path} has more than {MAX_FILES:,} files, which is the limit.")
            if (real_path := os.path.realpath(file)) in seen:
                listing.skip(file, "named twice; read once")
            else:
                seen.add(real_path)
                listing.files.append(InputFile(file, in_folder=file != path))
    return listing


def _walk(folder: Path, listing: Listing, is_named: bool = False) -> Iterator[Path]:
    try:
        entries = [(entry, entry.is_dir()) for entry in sorted(folder.iterdir())]
    except OSError as error:
        if is_named:
            raise InputError(f"{folder} cannot be opened: {error.strerror}.") from error
        listing.skip(folder, f"cannot be opened: {error.strerror}")
        return
    names = {entry.name for entry, _ in entries}
    for noun, marks in OWN_FOLDERS.items():
        if marks <= names:
            listing.skip(folder, f"an argsift {noun}")
            return
    for entry, is_folder in entries:
        if entry.name.startswith((".", "~$")):  # hidden, or Office's lock file
            continue
        if not is_folder and _is_output(entry):
            listing.skip(entry, "written by argsift")
        elif not is_folder:
            yield entry
        elif entry.is_symlink():
            listing.skip(entry, "a link to a folder")
        else:
            yield from _walk(entry, listing)


def _is_output(path: Path) -> bool:
    """A report is known by its properties too, which stay when someone edits it."""
    if path.suffix.lower() in (".docx", ".xlsx") and path.is_file():
        with suppress(InputError), parsing(path), zipfile.ZipFile(path) as archive:
            check_size(path)
            if f">{REPORT_CATEGORY}<".encode() in archive.read("docProps/core.xml"):
                return True
    return path.suffix.lower() in (".csv", ".docx", ".xlsx") and is_own_output(path)
