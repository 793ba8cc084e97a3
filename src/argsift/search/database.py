"""The index's one SQLite file: its layout, and opening it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from argsift.documents.listing import INDEX_FILE
from argsift.errors import InputError
from argsift.search.migrations import from_format_1
from argsift.search.word_vectors import DIMENSIONS, MODEL, REVISION
from argsift.storage.folders import LITTER, created
from argsift.storage.locks import exclusive

FORMAT = 2
LOCK_FILE = ".argsift-index.lock"
SECONDS_TO_WAIT = 120
VECTOR_SCALE = 127
SENTENCE = np.dtype(
    [
        ("text", "<i8"),
        ("start", "<i4"),
        ("end", "<i4"),
        ("digest", "<u8"),
        ("vector", "i1", DIMENSIONS),
    ]
)
# A reading is what was read from a file. It is stored a part at a time, and a search sees it only
# once a row of `files` points to it; copies of a file share one.
SCHEMA = f"""
BEGIN;
CREATE TABLE about (format, model, revision, unfinished);
INSERT INTO about VALUES ({FORMAT}, '{MODEL}', '{REVISION}', 0);
CREATE TABLE readings (id INTEGER PRIMARY KEY, digest UNIQUE, unit, group_by, sentences);
CREATE TABLE files (id INTEGER PRIMARY KEY, path UNIQUE, source, stamp, reading INTEGER,
                    notes DEFAULT '[]', blank_rows DEFAULT '[]', problem, row_offset);
CREATE TABLE texts (id INTEGER PRIMARY KEY, reading INTEGER, row, given_id, given_group, text);
CREATE TABLE passages (id INTEGER PRIMARY KEY, reading INTEGER, opens_document, norm, sentences);
CREATE VIRTUAL TABLE words USING fts5(text, tokenize = 'porter unicode61');
CREATE INDEX files_by_reading ON files (reading);
CREATE INDEX files_by_source ON files (source);
CREATE INDEX texts_by_reading ON texts (reading);
CREATE INDEX passages_by_reading ON passages (reading);
COMMIT;
"""


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """The index as it is now, whatever an indexing run does meanwhile."""
    if not (folder / INDEX_FILE).is_file():
        raise InputError(f"{folder} is not an index. Make one with `argsift index`.")
    with _connected(folder) as database:
        database.execute("BEGIN")
        if _is_blank(database, folder, is_writing=False) or not count_sentences(database):
            raise InputError(f"{folder} holds no text yet. Run `argsift index` to its end.")
        yield database


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    """The index, made if need be. What the block has not committed when it fails is undone."""
    if folder.exists() and not (folder / INDEX_FILE).is_file():
        ours = LITTER | {LOCK_FILE}
        if not folder.is_dir() or {entry.name for entry in folder.iterdir()} - ours:
            raise InputError(f"{folder} is not an index or an empty folder. Name a new one.")
    is_new = not folder.exists()
    busy = f"Another run is adding to {folder}. Try again when it ends."
    with created(folder), exclusive(folder / LOCK_FILE, busy), _connected(folder) as database:
        # Keeps changes in memory, so that searches are shut out only during a commit.
        database.execute("PRAGMA cache_spill = OFF")
        database.execute("PRAGMA secure_delete = ON")  # A deleted document leaves no trace.
        if _is_blank(database, folder, is_writing=True):
            database.executescript(SCHEMA)
        database.execute("UPDATE about SET unfinished = 1")
        try:
            yield database
        except InputError:
            database.rollback()
            if is_new and not database.execute("SELECT 1 FROM readings").fetchall():
                database.close()
                (folder / INDEX_FILE).unlink()
            raise
        database.execute("UPDATE about SET unfinished = 0")
        database.commit()


def count_sentences(database: sqlite3.Connection) -> int:
    query = "SELECT total(sentences) FROM readings WHERE id IN (SELECT reading FROM files)"
    return int(database.execute(query).fetchone()[0])


@contextmanager
def _connected(folder: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(folder / INDEX_FILE, timeout=SECONDS_TO_WAIT)) as database:
            yield database
    except sqlite3.DatabaseError as error:
        raise InputError(f"Cannot use the index {folder}: {error}.") from error


def _is_blank(database: sqlite3.Connection, folder: Path, is_writing: bool) -> bool:
    """Refuses an index that this version cannot use, and upgrades an older one."""
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return True
    stored, model, revision = database.execute(
        "SELECT format, model, revision FROM about"
    ).fetchone()
    if stored not in (1, FORMAT):
        raise InputError(f"{folder} is from a newer argsift. Upgrade to use it.")
    if (model, revision) != (MODEL, REVISION):
        raise InputError(
            f"{folder} was made with {model} at {revision}, whose vectors do not fit this "
            "version's. Index the texts into a new folder."
        )
    if stored == 1:
        from_format_1(database, is_writing)
    return False
