"""What a map folder holds, and the lock that gives it one writer at a time."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from argsift.errors import Conflict, InputError
from argsift.folders import WORK_FOLDER, FolderKind

LOG = "edits.jsonl"
UNEDITED = "unedited.zip"  # the tables before the log's edits
REVIEW_LOCK = ".argsift.review.lock"
CHECKSUMS = "checksums.json"
# Each file that holds a table of `Counts`, with that table's name.
COUNT_FILES = {
    "question_counts.csv": "questions",
    "position_counts.csv": "positions",
    "position_counts_by_group.csv": "positions_by_group",
    "point_counts.csv": "points",
    "point_counts_by_group.csv": "points_by_group",
    "campaign_counts.csv": "campaigns",
}
FILES = {
    *COUNT_FILES,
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
    if not MAP_FOLDER.is_kind_of(folder):
        yield
        return
    path = folder.resolve() / REVIEW_LOCK
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise Conflict(
            f"{folder} is open in a review, or is being saved. Close that, and try again."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from error
    try:
        _remove_drafts(folder)
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        lock.release()


def _remove_drafts(folder: Path) -> None:
    """Those of a review that was killed while it wrote."""
    for draft in folder.glob(".*.partial"):
        if not draft.is_dir():
            draft.unlink()
        elif draft.name != WORK_FOLDER:
            shutil.rmtree(draft)
