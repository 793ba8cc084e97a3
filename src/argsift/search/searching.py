"""From an index and a topic to the sentences to map."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from argsift.documents.opening import storable
from argsift.search.database import FORMAT, reading
from argsift.search.options import SearchOptions
from argsift.search.retrieval import Retriever
from argsift.search.word_vectors import MODEL, REVISION
from argsift.surveys.collection import Collection
from argsift.surveys.options import MapOptions
from argsift.surveys.placeholders import BLANK
from argsift.surveys.plan import Plan, PlannedColumn
from argsift.surveys.reading import Reading, Search, read_spans
from argsift.surveys.table_rows import NO_GROUP, Text

FEW_NAMING = 20


def read_candidates(folder: Path, options: SearchOptions) -> Reading:
    """The read step of a search: the sentences that match the topic best, with their texts."""
    with reading(folder) as database:
        retriever = Retriever(database)
        ranked, naming = retriever.rank(options.topic)
        taken = retriever.sentences[retriever.first_distinct(ranked, options.limit)]
        candidates, spans, settings = _candidates(database, taken, options)
        _add_what_was_not_read(database, candidates)
        offsets = dict(
            database.execute("SELECT source, row_offset FROM files WHERE row_offset NOTNULL")
        )
        (unfinished,) = database.execute("SELECT unfinished FROM about").fetchone()
    searched, cut_off = len(retriever.sentences), len(ranked) - len(taken)
    del retriever
    search: dict[str, Any] = {
        "index": storable(str(folder)),
        "index_format": FORMAT,
        "embedding": {"model": MODEL, "revision": REVISION},
        "index_unfinished": bool(unfinished),
        "searched": searched,
        "matched": len(ranked),
        "naming": naming,
        "taken": len(taken),
        "limit": options.limit,
        "cut_off": cut_off,
    }
    search["summary"] = " ".join(_summary(search)).format(**search)
    noun = "comment" if any(text.row for text in candidates.texts) else "document"
    read = read_spans(candidates, spans, settings)
    return replace(read, noun=noun, row_offsets=offsets, search=Search(**search))


def _candidates(
    database: sqlite3.Connection, taken: np.ndarray, options: SearchOptions
) -> tuple[Collection, pd.DataFrame, MapOptions]:
    """The texts, the sentences' places in them, and the settings that they were read with."""
    taken = np.sort(taken, order=["text", "start"])
    ids, numbers = np.unique(taken["text"], return_inverse=True)
    query = """
        SELECT source, row, given_id, given_group, text, unit, group_by
        FROM texts JOIN readings ON readings.id = texts.reading
        JOIN files ON files.reading = readings.id WHERE texts.id = ? ORDER BY files.id LIMIT 1
    """
    rows = [database.execute(query, [id_]).fetchone() for id_ in ids.tolist()]
    group_by = ", ".join(sorted({name for _, row, *_, name in rows if row and name}))
    unit = "row" if {unit for *_, unit, _ in rows} == {"row"} else "sentence"
    as_indexed = {"group_by": group_by or None, "unit": unit}
    settings = MapOptions.model_validate(options.model_dump(exclude={"limit"}) | as_indexed)
    columns = [PlannedColumn(column=group_by, role="group")] if group_by else []
    candidates = Collection(options=settings, plan=Plan(topic=options.topic, columns=columns))
    for source, row, id_, group, text, *_ in rows:
        groups = (group or NO_GROUP,) if group_by else ()
        candidates.texts.append(Text(source, row, text, id_, options.topic, groups))
    places = {"start": taken["start"], "end": taken["end"]}
    spans = pd.DataFrame({"text_number": numbers, "comment": numbers, **places}, dtype="int64")
    return candidates, spans, settings


def _add_what_was_not_read(database: sqlite3.Connection, candidates: Collection) -> None:
    originals: dict[int, str] = {}
    for source, id_, notes, blank_rows, problem in database.execute(
        "SELECT source, reading, notes, blank_rows, problem FROM files ORDER BY id"
    ):
        if problem:
            candidates.skipped.append((source, None, problem))
        if id_ in originals:
            candidates.skipped.append((source, None, f"the same text as {originals[id_]}"))
        elif id_:
            originals[id_] = source
            candidates.notes += json.loads(notes)
            candidates.skipped += [(source, row, BLANK) for row in json.loads(blank_rows)]


def _summary(search: dict[str, Any]) -> Iterator[str]:
    yield "Sentences searched: {searched:,}."
    if not search["taken"]:
        yield "None matches this topic, so the map is empty."
    else:
        yield "Taken as candidates and judged: {taken:,}."
        if search["cut_off"]:
            yield "The limit of {limit:,} cut off {cut_off:,} weaker matches; --limit raises it."
        else:
            yield "The limit of {limit:,} cut none off."
        if search["naming"] < FEW_NAMING:
            yield "Few of them name the topic ({naming}), so check that the points are about it."
    if search["index_unfinished"]:
        yield "Indexing is under way or was interrupted, so some files may be missing."
