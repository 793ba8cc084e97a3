"""Committing a file: it is written as a draft, synced to the disk, and renamed into place."""

import errno
import hashlib
import json
import os
import platform
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

# A process id means nothing on another machine that shares the folder.
MACHINE = f"{zlib.crc32(platform.node().encode()):08x}"
OUT_OF_SPACE = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
CANNOT_SYNC = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP}


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which becomes `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_drafts(path)
    draft = path.with_name(f".{path.name}.{MACHINE}-{os.getpid()}.partial")
    try:
        with naming(path):
            yield draft
            finish_draft(draft, path)
            draft.replace(path)
            sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: Path, content: object) -> None:
    write_text(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


def text_checksum(path: Path) -> str:
    """Shows whether someone has changed a text file. Git may change its line ends."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def append(path: Path, content: bytes) -> None:
    """Adds to a file. When this returns, all of `content` is on the disk; if it fails, none."""
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(content)
        _sync(path)
    except OSError:
        os.truncate(path, size)
        raise


def finish_draft(draft: Path, target: Path) -> None:
    """Puts a draft on the disk, with the permissions of the file that it is to replace."""
    _sync(draft)
    with suppress(OSError):
        status = target.stat()
        if status.st_mode & 0o200:  # If it is read-only, a cache such as DVC's made it so.
            shutil.copymode(target, draft)
            if hasattr(os, "chown"):
                os.chown(draft, -1, status.st_gid)


def sync_folder(folder: Path) -> None:
    """Makes a renaming outlast a power cut, except on Windows and SMB shares, which cannot."""
    with suppress(OSError):
        _sync(folder)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Makes an error name `path`. A full disk names no file, and a draft means nothing to users."""
    try:
        yield
    except OSError as error:
        if error.errno and (error.errno in OUT_OF_SPACE or ".partial" in str(error.filename)):
            raise OSError(error.errno, os.strerror(error.errno), str(path)) from error
        raise


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
            import fcntl

            with suppress(OSError):  # A network share has only fsync.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in CANNOT_SYNC:
            raise
    finally:
        os.close(descriptor)


def _remove_abandoned_drafts(path: Path) -> None:
    draft = re.compile(rf"\.{re.escape(path.name)}\.{MACHINE}-(\d{{1,9}})\.partial")
    with suppress(OSError):
        for found in filter(None, map(draft.fullmatch, os.listdir(path.parent))):  # noqa: PTH208
            if not psutil.pid_exists(int(found[1])):
                path.with_name(found[0]).unlink()
