"""What a map folder holds, and the lock that gives it one writer at a time."""

import glob
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from argsift.errors import InputError
from argsift.folders import FolderKind
from argsift.mapping.edits.log import Conflict

FORMAT = 2
LOG = "edits.jsonl"
UNEDITED = "unedited.zip"  # the tables before the log's edits
CHECKSUMS = "checksums.json"
FILES = {
    "report.html",
    "run.json",
    "cells.parquet",
    "clusters.csv",
    "clusters.parquet",
    "judgements.parquet",
    "positions.csv",
    "positions.parquet",
    "sentences.csv",
    "sentences.parquet",
    "skipped.csv",
    "skipped.parquet",
    "texts.parquet",
    LOG,
    UNEDITED,
    CHECKSUMS,
}
MAP_FOLDER = FolderKind("map", "run.json", FILES)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases the lock if its process dies. A new folder has nothing to guard."""
    folder = folder.resolve()
    displaced = list(folder.parent.glob(f".{glob.escape(folder.name)}.[0-9]*.old/{LOG}"))
    if not folder.name or not (MAP_FOLDER.is_kind_of(folder) or displaced):
        yield
        return
    # Beside the folder, because saving replaces the folder itself.
    path = folder.with_name(f".{folder.name}.lock")
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise Conflict(
            f"{folder} is open in a review, or is being saved. Close that, and try again."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot write in {folder.parent}: {error.strerror}.") from error
    try:
        _clear_up_after_crash(folder, displaced)
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        lock.release()


def _clear_up_after_crash(folder: Path, displaced: list[Path]) -> None:
    """A save that is killed between its two renames leaves the map under a hidden name."""
    if displaced and not folder.exists():
        max(displaced, key=lambda log: log.stat().st_mtime).parent.rename(folder)
    for draft in folder.glob(".*.partial"):
        if draft.is_dir():
            shutil.rmtree(draft)
        else:
            draft.unlink()
