"""Bringing an index up to date with some files."""

import hashlib
import json
import os
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from argsift.documents.listing import list_files
from argsift.documents.opening import check_size, storable
from argsift.documents.sheets import TABLE_FORMATS, Sheet
from argsift.errors import InputError
from argsift.search.database import count_sentences, writing
from argsift.search.options import IndexOptions
from argsift.search.passages import Reading, delete_unused_readings
from argsift.search.word_vectors import WordVectors
from argsift.surveys.collection import READER_VERSION, Collection
from argsift.surveys.placeholders import BLANK

SECONDS_BETWEEN_COMMITS = 2.0


@dataclass(frozen=True)
class IndexUpdate:
    """What one run did. The lists name files.

    removed: those that have been deleted from a folder that was indexed again.
    skipped: the rows and files that were not read, and why.
    sentences: how many the index now holds.
    """

    added: list[str]
    replaced: list[str]
    unchanged: list[str]
    removed: list[str]
    skipped: pd.DataFrame = field(repr=False)
    notes: list[str]
    sentences: int


def update_index(
    folder: Path, inputs: Sequence[Path] | pd.DataFrame, options: IndexOptions, progress: bool
) -> IndexUpdate:
    account = Collection(options=options)
    listing = list_files([] if isinstance(inputs, pd.DataFrame) else inputs)
    account.skipped += listing.skipped
    with (
        writing(folder) as database,
        tqdm(desc="Indexing", unit=" sentences", disable=not progress, delay=1) as bar,
    ):
        run = _Run(database, options, account, bar)
        if isinstance(inputs, pd.DataFrame):
            run.add_frame(inputs)
        for path, in_folder in listing.files:
            run.add_file(path, in_folder)
        if not any(run.outcomes.values()):
            causes = "; ".join(dict.fromkeys(reason for *_, reason in account.skipped[:3]))
            raise InputError(f"There is no text to read: {causes or 'no files'}")
        removed = [] if isinstance(inputs, pd.DataFrame) else _remove_deleted(database, inputs)
        delete_unused_readings(database)
        skipped = pd.DataFrame(account.skipped, columns=["source", "row", "reason"])
        return IndexUpdate(
            **run.outcomes,
            removed=removed,
            skipped=skipped.astype({"source": "str", "row": "Int64", "reason": "str"}),
            notes=account.notes,
            sentences=count_sentences(database),
        )


def _remove_deleted(database: sqlite3.Connection, inputs: Sequence[Path]) -> list[str]:
    """Forgets the files that are gone from these folders, and returns their names."""
    folders = tuple(os.fsencode(path.resolve() / "_")[:-1] for path in inputs if path.is_dir())
    removed = []
    for key, name in database.execute("SELECT path, source FROM files").fetchall():
        if key.startswith(folders) and _is_gone(key):
            database.execute("DELETE FROM files WHERE path = ?", [key])
            removed.append(name)
    return removed


def _is_gone(key: bytes) -> bool:
    try:
        return not Path(os.fsdecode(key)).exists()
    except OSError:  # Its folder cannot be opened just now.
        return False


def _other_skipped_rows(collection: Collection) -> list[str]:
    """As notes, since the index lists only blank rows by number."""
    counts = Counter((source, reason) for source, _, reason in collection.skipped)
    return [
        f"{source}: rows skipped ({reason}): {count:,}."
        for (source, reason), count in counts.items()
        if reason != BLANK
    ]


class _Run:
    def __init__(
        self, database: sqlite3.Connection, options: IndexOptions, account: Collection, bar: tqdm
    ) -> None:
        self.database, self.options, self.account, self.bar = database, options, account, bar
        self.outcomes: dict[str, list[str]] = {"added": [], "replaced": [], "unchanged": []}
        self._committed = time.monotonic()

    def add_frame(self, frame: pd.DataFrame) -> None:
        collection = Collection(options=self.options)
        collection.add_sheet(Sheet.from_frame("data frame", frame))
        reading = Reading(collection, self.options.unit)
        name = f"data frame {reading.digest[:12]}"
        self._add(name.encode(), name, None, collection, reading)

    def add_file(self, path: Path, in_folder: bool) -> None:
        key, name = os.fsencode(path.resolve()), storable(str(path))
        collection = Collection(options=self.options)
        try:
            stamp = self._stamp(path)
            if self._one("SELECT 1 FROM files WHERE path = ? AND stamp = ?", key, stamp):
                self.outcomes["unchanged"].append(name)
                return
            collection.add_file(path)
            reading = Reading(collection, self.options.unit)
        except (InputError, PermissionError) as error:
            if not in_folder:
                raise
            self._skip(key, name, storable(str(error)))
        else:
            self._add(key, name, stamp, collection, reading)

    def _add(
        self, key: bytes, name: str, stamp: str | None, collection: Collection, reading: Reading
    ) -> None:
        id_ = reading.begin(self.database)
        for sentences in reading.store(self.database, id_, self._words):
            self.bar.update(sentences)
            if time.monotonic() - self._committed >= SECONDS_BETWEEN_COMMITS:
                self.database.commit()
                self._committed = time.monotonic()

        before = self._one("SELECT reading FROM files WHERE path = ?", key)
        twin = self._one("SELECT path FROM files WHERE reading = ? ORDER BY id", id_)
        if twin not in (None, key):
            if not _is_gone(twin):
                original = self._one("SELECT source FROM files WHERE path = ?", twin)
                self.account.notes.append(f"{name} has the same text as {original}; indexed once.")
            else:  # The file has been moved or renamed.
                self.database.execute("DELETE FROM files WHERE path = ?", [twin])
        blank_rows = [row for _, row, reason in collection.skipped if reason == BLANK]
        notes = collection.notes + _other_skipped_rows(collection)
        row_offset = collection.row_offsets.get(name)
        self._register(key, name)
        self.database.execute(
            "UPDATE files SET stamp = ?, reading = ?, notes = ?, blank_rows = ?, row_offset = ?,"
            " problem = NULL WHERE path = ?",
            [stamp, id_, json.dumps(notes), json.dumps(blank_rows), row_offset, key],
        )
        outcome = "replaced" if before not in (None, id_) else "unchanged" if twin else "added"
        self.outcomes[outcome].append(name)
        self.account.notes += collection.notes
        self.account.skipped += collection.skipped

    def _skip(self, key: bytes, name: str, reason: str) -> None:
        self._register(key, name)
        self.database.execute(
            "UPDATE files SET stamp = NULL, reading = NULL, problem = ? WHERE path = ?",
            [reason, key],
        )
        self.account.skipped.append((name, None, reason))

    def _register(self, key: bytes, name: str) -> None:
        """A file is cited as it was first typed, or by its full path if another has that name."""
        if self._one("SELECT 1 FROM files WHERE source = ?", name):
            name = storable(os.fsdecode(key))
        self.database.execute(
            "INSERT OR IGNORE INTO files (path, source) VALUES (?, ?)", [key, name]
        )

    def _stamp(self, path: Path) -> str:
        """Differs whenever reading the file again could give other text."""
        check_size(path)
        with path.open("rb") as file:
            content = hashlib.file_digest(file, "sha256").hexdigest()
        is_table = path.suffix.lower() in TABLE_FORMATS
        options = self.options.model_dump_json(include=None if is_table else {"unit", "encoding"})
        return f"{READER_VERSION}:{content}{options}"

    def _one(self, query: str, *values: object) -> Any:
        row = self.database.execute(query, values).fetchone()
        return row and row[0]

    @cached_property
    def _words(self) -> WordVectors:
        return WordVectors()
