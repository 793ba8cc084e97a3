"""Where a command may write: it replaces only a file that argsift wrote and nobody changed.

Such a file is known by its checksum, which names an empty file in the user's cache folder. So any
format can be recognised, and nothing is left beside it. Where that record is lost, it is refused.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from argsift.errors import InputError
from argsift.storage.files import replacing


def check_outputs(
    outputs: Iterable[Path | None], inputs: Iterable[Path | None] = (), force: bool = False
) -> None:
    """Refuses, before the work, a file that may not be written. Not even `force` costs an input."""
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
        _check_replaceable(path, force)
        written.append(path)


@contextmanager
def writing_output(path: Path, force: bool = False) -> Iterator[Path]:
    """Works as `replacing` does, for a file that the user named."""
    with replacing(path) as draft:
        yield draft
        _check_replaceable(path, force)  # It may have changed during the work.
        with suppress(OSError):
            record = _record_of(draft)
            record.parent.mkdir(parents=True, exist_ok=True)
            record.touch()


def is_own_output(path: Path) -> bool:
    """Tells whether this is a file that `writing_output` wrote, unchanged."""
    with suppress(OSError):
        return path.is_file() and _record_of(path).exists()
    return False


def cache_folder() -> Path:
    return Path(os.environ.get("ARGSIFT_CACHE") or user_cache_path("argsift", appauthor=False))


def answers_folder() -> Path:
    """Where a language model's answers are kept as they arrive."""
    return cache_folder() / "answers"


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


def _check_replaceable(path: Path, force: bool) -> None:
    # An empty file, such as mktemp makes, holds nothing to lose.
    is_vacant = not path.exists() or (path.is_file() and path.stat().st_size == 0)
    if not (force or is_vacant or is_own_output(path)):
        raise InputError(
            f"{path} exists, and argsift did not write it or it has been changed since. "
            "Name another file, or add --force to replace it."
        )


def _record_of(path: Path) -> Path:
    with path.open("rb") as file:
        return cache_folder() / "written" / hashlib.file_digest(file, "sha256").hexdigest()


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()


def _folded(path: Path) -> str:
    return str(path.resolve()).casefold()
