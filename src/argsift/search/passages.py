"""Storing what was read from one file as passages: runs of sentences from one document."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator

import numpy as np

from argsift.search.database import SENTENCE, VECTOR_SCALE
from argsift.search.word_vectors import WordVectors
from argsift.surveys.collection import Collection

SENTENCES_PER_PASSAGE = 30
PASSAGES_PER_PART = 200

Sentence = tuple[int, int, int]  # its text's number, its start and its end


class Reading:
    """The texts of a collection that holds one file."""

    def __init__(self, collection: Collection, unit: str) -> None:
        sentences = collection.split(whole_rows=unit == "row")
        self.texts = [
            (text.row, text.id, text.groups[0] if text.groups else None, text.text)
            for text in collection.texts
        ]
        self.settings = (unit, collection.options.group_by, len(sentences))
        names = _document_names(collection)
        documents: dict[str | int, list[Sentence]] = {}
        for number, start, end in sentences[["text_number", "start", "end"]].to_numpy().tolist():
            row = collection.texts[number].row or 0
            documents.setdefault(names.get(row) or row, []).append((number, start, end))
        self.passages = [
            (place == 0, passage)
            for document in documents.values()
            for place, passage in enumerate(_even_runs(document))
        ]
        content = json.dumps([self.settings, self.texts, self.passages])
        self.digest = hashlib.sha256(content.encode()).hexdigest()

    def begin(self, database: sqlite3.Connection) -> int:
        """The reading's id, with its texts stored, now or by an earlier run."""
        query = "SELECT id FROM readings WHERE digest = ?"
        if known := database.execute(query, [self.digest]).fetchone():
            return known[0]
        database.execute(
            "INSERT INTO readings VALUES (NULL, ?, ?, ?, ?)", [self.digest, *self.settings]
        )
        (id_,) = database.execute(query, [self.digest]).fetchone()
        database.executemany(
            "INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?)", ((id_, *text) for text in self.texts)
        )
        return id_

    def store(self, database: sqlite3.Connection, id_: int, words: WordVectors) -> Iterator[int]:
        """Adds the passages that are missing. After each part, yields its number of sentences."""
        done, first_text = database.execute(
            "SELECT (SELECT count(*) FROM passages WHERE reading = :id), min(id)"
            " FROM texts WHERE reading = :id",
            {"id": id_},
        ).fetchone()
        for first in range(done, len(self.passages), PASSAGES_PER_PART):
            part = self.passages[first : first + PASSAGES_PER_PART]
            spans = [sentence for _, passage in part for sentence in passage]
            texts = [self.texts[number][-1][start:end] for number, start, end in spans]
            records = np.empty(len(spans), SENTENCE)
            records["text"], records["start"], records["end"] = np.transpose(spans)
            records["text"] += first_text
            records["digest"] = [_digest(text) for text in texts]
            vectors = words.embed(texts)
            records["vector"] = (vectors * VECTOR_SCALE).round()
            end = 0
            for opens_document, passage in part:
                own = slice(end, end := end + len(passage))
                norm = float(np.linalg.norm(vectors[own].sum(axis=0)))
                added = database.execute(
                    "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?)",
                    [id_, opens_document, norm, records[own].tobytes()],
                )
                database.execute(
                    "INSERT INTO words (rowid, text) VALUES (?, ?)",
                    [added.lastrowid, " ".join(texts[own])],
                )
            yield len(spans)


def delete_unused_readings(database: sqlite3.Connection) -> None:
    """Those of files that have changed or gone, and those that a run began and none finished."""
    unused = "SELECT id FROM readings EXCEPT SELECT reading FROM files"
    passages = f"SELECT id FROM passages WHERE reading IN ({unused})"
    if database.execute(f"DELETE FROM words WHERE rowid IN ({passages})").rowcount:
        # Until its segments are merged, FTS5 keeps the deleted words.
        database.execute("INSERT INTO words (words) VALUES ('optimize')")
    for table, column in [("passages", "reading"), ("texts", "reading"), ("readings", "id")]:
        database.execute(f"DELETE FROM {table} WHERE {column} IN ({unused})")


def _document_names(collection: Collection) -> dict[int, str]:
    """Returns each row's cell of --document-column."""
    if not (name := collection.options.document_column) or not collection.sheets:
        return {}
    (sheet,) = collection.sheets
    return sheet.column(sheet.header(name)).str.strip().to_dict()


def _even_runs(document: list[Sentence]) -> Iterator[list[Sentence]]:
    size = len(document)
    runs = -(-size // SENTENCES_PER_PASSAGE)
    return (document[run * size // runs : (run + 1) * size // runs] for run in range(runs))


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
