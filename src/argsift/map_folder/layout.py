"""What a map folder holds, and the lock that gives it one writer at a time."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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
WITH_CSV = ("sentences", "positions", "clusters", "skipped")
TABLES = (*WITH_CSV, "texts", "cells", "respondents", "closed_answers")  # of `MapTables`
CSV_FILES = (*(f"{name}.csv" for name in WITH_CSV), *COUNT_FILES)
FILES = {"report.html", "run.json", "judgements.parquet", LOG, UNEDITED, CHECKSUMS, *CSV_FILES}
FILES |= {f"{name}.parquet" for name in TABLES}
MAP_FOLDER = FolderKind("map", "run.json", FILES)


def stored_run(folder: Path) -> dict[str, Any]:
    """Read run.json, whatever its format. A folder that is no map gives nothing."""
    return json.loads((folder / "run.json").read_bytes()) if MAP_FOLDER.is_kind_of(folder) else {}


def has_unedited(folder: Path) -> bool:
    return (folder / UNEDITED).exists()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases the lock if its process dies. A new folder has nothing to guard."""
    if not MAP_FOLDER.is_kind_of(folder):
        yield
        return
    busy = f"{folder} is open in a review, or is being saved. Close that, and try again."
    with exclusive(folder.resolve() / REVIEW_LOCK, busy):
        for draft in folder.glob(".*.partial"):  # of a review that was killed while it wrote
            if not draft.is_dir():
                draft.unlink()
            elif draft.name != WORK_FOLDER:
                shutil.rmtree(draft)
        yield
