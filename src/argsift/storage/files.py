"""Writing a file so that a failed run leaves the earlier one whole."""

import errno
import json
import os
import platform
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from argsift.errors import InputError

# A process id means nothing on another machine that shares the folder.
MACHINE = f"{zlib.crc32(platform.node().encode()):08x}"
OUT_OF_SPACE = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which becomes `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_drafts(path)
    draft = path.with_name(f".{path.name}.{MACHINE}-{os.getpid()}.partial")
    try:
        with naming(path):
            yield draft
            keep_permissions(path, draft)
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: Path, content: object) -> None:
    write_text(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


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


def keep_permissions(old: Path, new: Path) -> None:
    """A read-only file is left out: a cache such as DVC's made it so, not its owner."""
    with suppress(OSError):
        status = old.stat()
        if status.st_mode & 0o200:
            shutil.copymode(old, new)
            if hasattr(os, "chown"):
                os.chown(new, -1, status.st_gid)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Makes an error name `path`. A full disk names no file, and a draft means nothing to users."""
    try:
        yield
    except OSError as error:
        if error.errno and (error.errno in OUT_OF_SPACE or ".partial" in str(error.filename)):
            raise OSError(error.errno, os.strerror(error.errno), str(path)) from error
        raise


def is_abandoned_draft(name: str, target: str) -> bool:
    """Whether `name` is a draft of `target` whose process has ended."""
    found = re.fullmatch(rf"\.{re.escape(target)}\.(?:{MACHINE}-)?(\d{{1,9}})\.partial", name)
    return found is not None and not psutil.pid_exists(int(found[1]))


def _remove_abandoned_drafts(path: Path) -> None:
    with suppress(OSError), os.scandir(path.parent) as entries:
        for entry in entries:
            if entry.name.endswith(".partial") and is_abandoned_draft(entry.name, path.name):
                path.with_name(entry.name).unlink()


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()


def _folded(path: Path) -> str:
    return str(path.resolve()).casefold()


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of files, is on the disk."""
    if path.is_dir() and os.name == "nt":  # Windows cannot open a folder
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
