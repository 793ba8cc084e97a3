"""Bringing an index up to date with some files."""

import hashlib
import json
import os
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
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
from argsift.surveys.attachments import Attachments, documents_in
from argsift.surveys.collection import READER_VERSION, Collection
from argsift.surveys.placeholders import BLANK
from argsift.surveys.table_rows import Responses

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
    paths = [] if isinstance(inputs, pd.DataFrame) else inputs
    listing = list_files(paths)
    account = Responses(skipped=listing.skipped)
    with (
        writing(folder) as database,
        tqdm(desc="Indexing", unit=" sentences", disable=not progress, delay=1) as bar,
    ):
        run = _Run(database, options, account, bar)
        if isinstance(inputs, pd.DataFrame):
            run.add_frame(inputs)
        # Tables come first, since they show which documents are their rows' attachments.
        for path, in_folder in sorted(listing.files, key=lambda file: not _is_table(file.path)):
            run.add_file(path, in_folder)
        removed = _remove_deleted(database, paths)
        if not any(run.outcomes.values()) and not removed:
            raise account.no_text()
        delete_unused_readings(database)
        return IndexUpdate(
            **run.outcomes,
            removed=removed,
            skipped=account.skipped_table(),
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


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_FORMATS


def _documents_stamp(folder: Path) -> str:
    """Changes with any document that a table in the folder could point to."""
    files = [(file.relative_to(folder), file.stat()) for file in documents_in(folder)]
    facts = [(name.parts, status.st_size, status.st_mtime_ns) for name, status in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()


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
        self, database: sqlite3.Connection, options: IndexOptions, account: Responses, bar: tqdm
    ) -> None:
        self.database, self.options, self.account, self.bar = database, options, account, bar
        self.outcomes: dict[str, list[str]] = {"added": [], "replaced": [], "unchanged": []}
        self._committed = time.monotonic()
        self._attachments, self._documents_stamp = Attachments(), cache(_documents_stamp)
        self._attached: set[bytes] = set()

    def add_frame(self, frame: pd.DataFrame) -> None:
        collection = Collection(options=self.options)
        collection.add_sheet(Sheet.from_frame("data frame", frame))
        reading = Reading(collection, self.options.unit)
        name = f"data frame {reading.digest[:12]}"
        self._add(name.encode(), name, None, collection, reading)

    def add_file(self, path: Path, in_folder: bool) -> None:
        key, name = os.fsencode(path.resolve()), storable(str(path))
        if key in self._attached:
            return
        collection = Collection(options=self.options, attachments=self._attachments)
        try:
            stamp = self._stamp(path)
            stored = self._one("SELECT stamp FROM files WHERE path = ?", key) or ""
            # A table's stamp is followed by the paths of its attachments.
            if stored.startswith(stamp):
                self.outcomes["unchanged"].append(name)
                self._attach(json.loads(stored.removeprefix(stamp)))
                return
            collection.add_paths([path])
            reading = Reading(collection, self.options.unit)
        except (InputError, PermissionError) as error:
            if not in_folder:
                raise
            self._skip(key, name, storable(str(error)))
        else:
            attached = sorted(map(str, collection.attached))
            self._add(key, name, stamp + json.dumps(attached), collection, reading)
            self._attach(attached)

    def _attach(self, paths: list[str]) -> None:
        """Keeps these files from being indexed by themselves as well, now or earlier."""
        for key in map(os.fsencode, paths):
            self._attached.add(key)
            self.database.execute("DELETE FROM files WHERE path = ?", [key])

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
        if not _is_table(path):
            options = self.options.model_dump_json(include={"unit", "encoding"})
            return f"{READER_VERSION}:{content}{options}"
        documents = self._documents_stamp(path.parent)
        return f"{READER_VERSION}:{content}{documents}{self.options.model_dump_json()}"

    def _one(self, query: str, *values: object) -> Any:
        row = self.database.execute(query, values).fetchone()
        return row and row[0]

    @cached_property
    def _words(self) -> WordVectors:
        return WordVectors()
