"""The read step: from files or a data frame to tables of comments and sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from argsift.documents.sheets import Sheet
from argsift.errors import InputError
from argsift.settings import Settings
from argsift.surveys.collection import Collection, Text
from argsift.surveys.columns import first_spelling
from argsift.surveys.given_positions import as_positions, labels_of
from argsift.surveys.options import MAX_TOPIC_CHARACTERS, MapOptions
from argsift.surveys.questions import Question, question_of
from argsift.text.languages import languages_of

MAX_TOPICS = 1_000
TEXT_TYPES = dict.fromkeys(Text._fields, "str") | {"row": "Int64", "groups": "object"}
PLACE = ["source", "row", "id", "topic"]
SKIPPED_COLUMNS = {"source": "str", "row": "Int64", "reason": "str"}
CELL_KEYS = ["argsift_source", "argsift_row"]


class Search(Settings):
    """How many sentences a search of an index took. docs/search.md explains each count."""

    index: str
    index_format: int
    embedding: dict[str, str]
    index_unfinished: bool
    searched: int
    matched: int
    naming: int
    taken: int
    limit: int
    cut_off: int
    summary: str


@dataclass(frozen=True)
class Reading:
    """All that the later steps know of the input.

    comments: `comment`, which is also the index, `PLACE`, `person`, the groups, `closed_answer`,
        `label`, `language`, `start` and `text`.
    sentences: `comment`, `PLACE`, `group`, `language`, `start`, `end` and `text`.
    """

    options: MapOptions
    questions: dict[str, Question]  # by topic
    comments: pd.DataFrame
    sentences: pd.DataFrame
    texts: pd.DataFrame
    cells: pd.DataFrame
    skipped: pd.DataFrame
    notes: list[str]
    noun: str  # what one comment is
    groups: dict[str, str]  # the input's header for each of the group columns
    row_offsets: dict[str, int]  # by source: what to add to `row` for a spreadsheet's row
    search: Search | None = None  # if a search took only some of each text's sentences


def read(
    inputs: Sequence[Path] | pd.DataFrame,
    options: MapOptions,
    labels: Path | pd.DataFrame | None = None,
) -> Reading:
    collection = Collection(options)
    if isinstance(inputs, pd.DataFrame):
        collection.add_sheet(Sheet.from_frame("data frame", inputs))
    else:
        collection.add_paths(inputs)
    if collection.texts and not collection.cells:
        for flag, names in [
            ("--group-by", options.group_columns),
            ("--position-column", options.position_columns),
        ]:
            if names:
                raise InputError(f"{flag} names a column, but the input holds only documents.")
    if options.topic is None:
        _skip_questions_without_words(collection)
    collection.check_sentence_limit(options.unit == "row")
    languages = languages_of([text.text for text in collection.texts])
    spans = collection.split(options.unit == "row", languages)
    return read_spans(collection, spans, options, labels, languages)


def read_spans(
    collection: Collection,
    spans: pd.DataFrame,
    options: MapOptions,
    labels: Path | pd.DataFrame | None = None,
    languages: Sequence[str] | None = None,
) -> Reading:
    """`spans` places the sentences to map, as `Collection.split` does."""
    texts = _text_table(collection, options)
    texts["language"] = pd.Series(languages or languages_of(list(texts["text"])), dtype="str")
    groups = {group_column(place): name for place, name in enumerate(collection.group_headers)}
    shared = [*PLACE, *(groups or ["group"]), "language"]
    noun = collection.counted_as(options.unit == "row")

    sentences = _pieces(texts, spans, [*PLACE, "group", "language"])
    extents = spans.groupby("comment", as_index=False).agg(
        text_number=("text_number", "first"), start=("start", "min"), end=("end", "max")
    )
    comments = _pieces(texts, extents, [*shared, "closed_answer"]).drop(columns="end")
    comments.index = pd.Index(comments["comment"].to_numpy())
    comments["person"] = _people(comments, noun)
    comments["label"] = pd.Series(dtype="str")
    questions = _questions(comments, collection, options)
    if labels is not None:
        open_topics = [topic for topic, question in questions.items() if not question.sides]
        comments["label"] = labels_of(comments, labels, options, open_topics)
        questions = _questions(comments, collection, options)

    skipped = pd.DataFrame(collection.skipped, columns=list(SKIPPED_COLUMNS))
    return Reading(
        options=options,
        questions=questions,
        comments=comments,
        sentences=sentences,
        texts=texts[["source", "row", "id", "text", "topic"]],
        cells=_cells(collection),
        skipped=skipped.astype(SKIPPED_COLUMNS),
        notes=list(dict.fromkeys(collection.notes)),
        noun=noun,
        groups=groups,
        row_offsets=collection.row_offsets,
    )


def group_column(place: int) -> str:
    return f"group_{place + 1}" if place else "group"


def _questions(
    comments: pd.DataFrame, collection: Collection, options: MapOptions
) -> dict[str, Question]:
    closed_questions = collection.closed_questions if options.topic is None else {}
    # A search may find no comment, and still has its topic.
    by_topic = dict(iter(comments.groupby("topic", sort=False))) or {options.topic: comments}
    return {
        topic: question_of(topic, rows, options.sides, closed_questions.get(topic))
        for topic, rows in by_topic.items()
    }


def _skip_questions_without_words(collection: Collection) -> None:
    """A long-form table also holds the answers to questions such as "What is your age?"."""
    worded = {
        (text.topic or text.header or "").casefold()
        for text in collection.texts
        if any(map(str.isalpha, text.text))
    }
    kept = []
    for text in collection.texts:
        question = text.topic or text.header or ""
        if question.casefold() in worded:
            kept.append(text)
        else:
            reason = f"no answer to {question!r} has words"
            collection.skipped.append((text.source, text.row, reason))
    collection.texts = kept


def _text_table(collection: Collection, options: MapOptions) -> pd.DataFrame:
    texts = pd.DataFrame(collection.texts, columns=list(Text._fields)).astype(TEXT_TYPES)
    if options.topic is not None:
        texts["topic"] = pd.Series(options.topic, texts.index, dtype="str")
    elif options.topic_column is None:
        if len(documents := texts["source"][texts["header"].isna()]):
            raise InputError(
                f"{documents.iloc[0]} has no header to take the topic from. Use --topic."
            )
        texts["topic"] = texts["header"]
    texts["topic"] = first_spelling(texts["topic"])
    _check_topics(list(texts["topic"].unique()))
    texts["group"] = pd.Series(dtype="str")
    for place in range(len(collection.group_headers)):
        names = pd.Series([groups[place] for groups in texts["groups"]], dtype="str")
        texts[group_column(place)] = first_spelling(names)
    texts["closed_answer"] = as_positions(
        texts["closed_answer"], options.position_values, "The position column"
    )
    return texts


def _pieces(texts: pd.DataFrame, spans: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """The text of each span, beside its whole text's `columns`."""
    wholes = texts["text"].tolist()
    places = spans[["text_number", "start", "end"]].to_numpy().tolist()
    pieces = pd.Series([wholes[number][start:end] for number, start, end in places], dtype="str")
    rows = texts[columns].iloc[spans["text_number"]].reset_index(drop=True)
    return rows.join(spans[["comment", "start", "end"]]).assign(text=pieces)


def _people(comments: pd.DataFrame, noun: str) -> pd.Series:
    """One number for a row, and for all rows with one id. Each file has ids of its own."""
    if noun in ("passage", "line"):
        return comments["comment"]
    row = comments["row"].where(comments["id"].isna())
    keys = comments[["source", "id"]].assign(row=row)
    return keys.groupby(["source", "id", "row"], dropna=False, sort=False).ngroup()


def _cells(collection: Collection) -> pd.DataFrame:
    if not collection.cells:
        return pd.DataFrame(columns=CELL_KEYS)
    return pd.concat(collection.cells, names=CELL_KEYS).astype("str").reset_index()


def _check_topics(topics: list[str]) -> None:
    if len(topics) > MAX_TOPICS:
        raise InputError(f"There are {len(topics):,} topics; the limit is {MAX_TOPICS:,}.")
    for topic in topics:
        if len(topic) > MAX_TOPIC_CHARACTERS or not any(map(str.isalnum, topic)):
            raise InputError(
                f"The topic {topic[:60]!r} must be text of 1 to {MAX_TOPIC_CHARACTERS} characters."
            )
