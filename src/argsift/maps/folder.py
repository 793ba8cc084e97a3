"""What a map folder holds, and the lock that gives it one writer at a time."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from argsift.storage.folders import WORK_FOLDER, FolderKind
from argsift.storage.locks import exclusive

LOG = "edits.jsonl"
UNEDITED = "unedited.zip"  # the tables before the log's edits
REVIEW_LOCK = ".argsift.review.lock"
CHECKSUMS = "checksums.json"
# Each file that holds a table of `Counts`, with that table's name.
COUNT_FILES = {
    "closed.csv": "closed",
    "closed_by_group.csv": "closed_by_group",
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
    "closed_answers.parquet",
    "clusters.csv",
    "clusters.parquet",
    "judgements.parquet",
    "positions.csv",
    "positions.parquet",
    "respondents.parquet",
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
    busy = f"{folder} is open in a review, or is being saved. Close that, and try again."
    with exclusive(folder.resolve() / REVIEW_LOCK, busy):
        _remove_drafts(folder)
        yield


def _remove_drafts(folder: Path) -> None:
    """Those of a review that was killed while it wrote."""
    for draft in folder.glob(".*.partial"):
        if not draft.is_dir():
            draft.unlink()
        elif draft.name != WORK_FOLDER:
            shutil.rmtree(draft)
