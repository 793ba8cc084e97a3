"""Checking, before the work, that a command's output can be written."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from argsift.errors import InputError


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Before the work: each output file can be written, and is no other file of the command."""
    read = [path for path in inputs if path]
    written: list[Path] = []
    for path in filter(None, outputs):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file to write.")
        # Where case is ignored, two new names that differ only in case would be one file.
        is_written = any(_folded(path) == _folded(other) for other in written)
        if is_written or any(_is_same_file(path, other) for other in read + written):
            raise InputError(f"{path} is in use as another file of this command. Name a new one.")
        check_can_create(path)
        check_not_locked(path)
        written.append(path)


def check_can_create(path: Path, named: Path | None = None) -> None:
    """By trying: permissions say nothing of a full disk, a read-only one or a network share."""
    nearest = next(folder for folder in path.absolute().parents if os.path.exists(folder))  # noqa: PTH110
    if not nearest.is_dir():
        raise InputError(f"Cannot write {named or path}: {nearest} is a file, not a folder.")
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"\n")
    except OSError as error:
        raise InputError(
            f"Cannot write {named or path}: {nearest} is not a folder that you can write to "
            f"({error.strerror})."
        ) from error


def check_not_locked(path: Path) -> None:
    """On Windows, a file that a spreadsheet has open cannot be replaced."""
    if path.is_file() and os.access(path, os.W_OK):
        try:
            path.open("r+b").close()
        except PermissionError as error:
            raise InputError(f"{path} is open in another program. Close it.") from error


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()


def _folded(path: Path) -> str:
    return str(path.resolve()).casefold()
