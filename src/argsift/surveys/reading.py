"""The read step: from files or a data frame to tables of comments and sentences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

import pandas as pd

from argsift.documents.sheets import Sheet
from argsift.errors import InputError
from argsift.settings import Settings
from argsift.surveys.closed import ClosedQuestion, described, has_boxes
from argsift.surveys.collection import Collection
from argsift.surveys.columns import first_spelling
from argsift.surveys.given_positions import labels_of
from argsift.surveys.options import MapOptions, PlanOptions
from argsift.surveys.personal import Person, PersonalValues, as_cell
from argsift.surveys.plan import MAX_TOPIC_CHARACTERS, Plan
from argsift.surveys.questions import Question, closed_question_on, for_languages, question_of
from argsift.surveys.table_rows import ClosedAnswer, Respondent, Text

MAX_TOPICS = 1_000
ROWS_PREVIEWED = 20
PLACE = ["source", "row", "id", "topic"]
CELL_KEYS = ["argsift_source", "argsift_row"]
RESPONDENT_COLUMNS = {"source": "str", "row": "Int64", "id": "str", "person": "int64"}
CLOSED_ANSWER_COLUMNS = {
    "source": "str",
    "row": "Int64",
    "person": "int64",
    "question": "str",
    "answer": "str",
    "position": "str",
}

Inputs: TypeAlias = Sequence[Path] | pd.DataFrame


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
        `label`, `language`, `personal_spans`, `start` and `text`.
    sentences: `comment`, `PLACE`, `group`, `language`, `start`, `end` and `text`.
    respondents: `RESPONDENT_COLUMNS` and the groups, if there are closed questions.
    """

    options: MapOptions
    plan: Plan
    questions: dict[str, Question]  # by topic
    closed: dict[str, ClosedQuestion]
    comments: pd.DataFrame
    sentences: pd.DataFrame
    respondents: pd.DataFrame
    closed_answers: pd.DataFrame
    texts: pd.DataFrame
    cells: pd.DataFrame
    skipped: pd.DataFrame
    notes: list[str]
    noun: str  # what one comment is
    groups: dict[str, str]  # the input's header for each of the group columns
    tick_box_groups: list[str]  # the group columns in which one person can have several
    row_offsets: dict[str, int]  # by source: what to add to `row` for a spreadsheet's row
    search: Search | None = None  # if a search took only some of each text's sentences
    other_files: tuple[Path, ...] = ()  # that were read, and that no `source` names

    def for_languages(self, known: Sequence[str]) -> Self:
        """Revise the questions for models that know these languages."""
        topics = self.comments["topic"]
        questions = {
            topic: for_languages(question, self.comments[topics == topic], known)
            for topic, question in self.questions.items()
        }
        return replace(self, questions=questions)


class Preview(NamedTuple):
    plan: Plan
    rows: pd.DataFrame  # the first of the first table
    texts: list[str]  # the cells and documents that would be mapped
    closed_answers: list[str]


def read(
    inputs: Inputs,
    options: MapOptions,
    labels: Path | pd.DataFrame | None = None,
    plan: Plan | None = None,
    is_rerun: bool = False,
) -> Reading:
    """Read as the options say, and else as `plan` does. With no plan, the rest is guessed.

    A rerun also guesses the columns that its plan lacks, and drops labels whose rows are gone.
    """
    collection = _collected(inputs, options, plan, is_rerun)
    spans = collection.split(whole_rows=options.unit == "row")
    return read_spans(collection, spans, options, labels, is_rerun)


def preview(
    inputs: Inputs, options: PlanOptions, plan: Plan | None = None, is_rerun: bool = False
) -> Preview:
    """Show how `read` would take the input, without splitting its sentences."""
    collection = _collected(inputs, options, plan, is_rerun)
    collection.refuse_if_empty()
    first = collection.sheets[0].cells if collection.sheets else pd.DataFrame()
    texts = [text.text for text in collection.texts]
    answers = [one.answer for one in collection.closed_answers]
    return Preview(collection.plan, first.head(ROWS_PREVIEWED), texts, answers)


def plan_of(inputs: Inputs, options: PlanOptions) -> Plan:
    """Plan the input without reading its rows out."""
    collection = Collection(options=options, as_survey=True, only_plans=True)
    _add(collection, inputs)
    if not collection.sheets and collection.plan.topic is None:
        collection.refuse_if_empty()
    return collection.plan


def read_spans(
    collection: Collection,
    spans: pd.DataFrame,
    options: MapOptions,
    labels: Path | pd.DataFrame | None = None,
    is_rerun: bool = False,
) -> Reading:
    """Make the tables. `spans` places the sentences to map, as `Collection.split` does."""
    plan, noun = collection.plan, collection.counted_as(options.unit == "row")
    groups = {group_column(place): name for place, name in enumerate(plan.groups())}
    texts, respondents = _texts_and_respondents(collection, list(groups))
    texts["language"] = pd.Series(collection.languages, dtype="str")
    texts["personal_spans"] = _personal_spans(collection)

    sentences = _pieces(texts, spans, [*PLACE, "group", "language"])
    extents = spans.groupby("comment", as_index=False).agg(
        text_number=("text_number", "first"), start=("start", "min"), end=("end", "max")
    )
    columns = [*PLACE, *(groups or ["group"]), "language", "closed_answer", "personal_spans"]
    comments = _pieces(texts, extents, [*columns, "person"]).drop(columns="end")
    comments.index = pd.Index(comments["comment"].to_numpy())
    if noun in ("passage", "line"):
        comments["person"] = comments["comment"]
    comments["label"] = pd.Series(dtype="str")
    questions = _questions(comments, collection, options)
    if labels is not None:
        open_topics = [topic for topic, question in questions.items() if not question.sides]
        comments["label"] = labels_of(comments, labels, options, open_topics, is_rerun)
        questions = _questions(comments, collection, options)

    closed_answers, closed = _closed(collection, respondents, groups)
    return Reading(
        options=options,
        plan=plan,
        questions=questions,
        closed=closed,
        comments=comments,
        sentences=sentences,
        respondents=respondents[[*RESPONDENT_COLUMNS, *groups]].astype(RESPONDENT_COLUMNS),
        closed_answers=closed_answers,
        texts=texts[["source", "row", "id", "text", "topic"]],
        cells=_cells(collection),
        skipped=collection.skipped_table(),
        notes=collection.notes,
        noun=noun,
        groups=groups,
        tick_box_groups=[key for key, name in groups.items() if has_boxes(plan.groups()[name])],
        row_offsets=collection.row_offsets,
        other_files=tuple(collection.attached),
    )


def group_column(place: int) -> str:
    return f"group_{place + 1}" if place else "group"


def _collected(
    inputs: Inputs, options: PlanOptions, plan: Plan | None, is_rerun: bool
) -> Collection:
    collection = Collection(
        options=options, plan=plan or Plan(), as_survey=True, guesses_new_columns=is_rerun
    )
    _add(collection, inputs)
    for option in ("group_by", "closed_column", "position_column"):
        if getattr(options, option) and collection.texts and not collection.sheets:
            flag = option.replace("_", "-")
            raise InputError(f"--{flag} names a column, but the input holds only documents.")
    if collection.plan.topic is None:
        _skip_questions_without_words(collection)
    return collection


def _add(collection: Collection, inputs: Inputs) -> None:
    if isinstance(inputs, pd.DataFrame):
        collection.add_sheet(Sheet.from_frame("data frame", inputs))
    else:
        collection.add_paths(inputs)


def _questions(
    comments: pd.DataFrame, collection: Collection, options: MapOptions
) -> dict[str, Question]:
    plan = collection.plan
    by_topic = dict(iter(comments.groupby("topic", sort=False)))
    if plan.topic is not None:
        by_topic = {plan.topic: comments}  # A search may find no comment, and still has its topic.
    questions = {
        topic: question_of(topic, rows, plan, labels_give_sides=options.sides != "no")
        for topic, rows in by_topic.items()
    }
    titles = Counter(question.title for question in questions.values())
    return {
        topic: question._replace(
            blank=collection.blanks[topic.casefold()],
            title=question.title
            if titles[question.title] == 1 or question.title == topic
            else f"{question.title} – {topic}",
        )
        for topic, question in questions.items()
    }


def _closed(
    collection: Collection, respondents: pd.DataFrame, groups: dict[str, str]
) -> tuple[pd.DataFrame, dict[str, ClosedQuestion]]:
    """Return the closed answers, and each closed question that somebody answered."""
    plan, places = collection.plan, ["source", "row"]
    answers = _table(collection.closed_answers, ClosedAnswer._fields)
    answers = answers.merge(respondents[[*places, "person", "topic"]], on=places)
    explained = {one.question for one in map(plan.explained_by, plan.columns) if one}
    group_of = {name: key for key, name in groups.items()}
    by_question = answers.groupby("question").indices
    closed, names = {}, answers["question"].copy()
    for question, columns in plan.closed_questions().items():
        own = answers.iloc[by_question.get(question, [])]
        topics = own["topic"].fillna("") if question in explained else pd.Series("", own.index)
        for topic, rows in own.groupby(topics, sort=False):
            name = closed_question_on(str(topic), question, plan) if topic else question
            names[rows.index] = name
            given = list(rows["answer"].unique())
            closed[name] = described(name, columns, given, group_of.get(question))
    answers = answers.assign(question=names)[list(CLOSED_ANSWER_COLUMNS)]
    return answers.astype(CLOSED_ANSWER_COLUMNS), closed


def _skip_questions_without_words(collection: Collection) -> None:
    """A long-form table also holds the answers to questions such as "What is your age?"."""
    worded = (text for text in collection.texts if any(map(str.isalpha, text.text)))
    topics = {str(text.topic).casefold() for text in worded}
    kept = []
    for text in collection.texts:
        if str(text.topic).casefold() in topics:
            kept.append(text)
        else:
            reason = f"no answer to {text.topic!r} has words"
            collection.skipped.append((text.source, text.row, reason))
    collection.texts = kept


def _texts_and_respondents(
    collection: Collection, groups: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Make both at once, so that they number people and spell topics and groups alike."""
    texts = _table(collection.texts, Text._fields)
    respondents = _table(collection.respondents, Respondent._fields)
    rows = pd.concat([texts[list(Respondent._fields)], respondents], ignore_index=True)
    shared = pd.DataFrame({"topic": first_spelling(rows["topic"]), "person": _people(rows)})
    _check_topics(list(shared["topic"].dropna().unique()))
    shared["group"] = pd.Series(dtype="str")
    for place, column in enumerate(groups):
        shared[column] = first_spelling(
            pd.Series([one[place] for one in rows["groups"]], dtype="str")
        )
    of_respondents = shared.iloc[len(texts) :].reset_index(drop=True)
    return texts.assign(**shared.iloc[: len(texts)]), respondents.assign(**of_respondents)


def _table(rows: Sequence[tuple], columns: Sequence[str]) -> pd.DataFrame:
    other_types = {"row": "Int64", "groups": "object", "explicit_breaks": "bool"}
    types = {name: other_types.get(name, "str") for name in columns}
    return pd.DataFrame(rows, columns=list(columns)).astype(types)


def _personal_spans(collection: Collection) -> pd.Series:
    values, cells = PersonalValues(collection.people.values()), []
    for text in collection.texts if collection.people else []:
        writer = collection.people.get((text.source, text.row or 0), Person())
        cells.append(as_cell(values.spans(text.text, writer)))
    return pd.Series(cells, dtype="str")


def _pieces(texts: pd.DataFrame, spans: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """The text of each span, beside its whole text's `columns`."""
    wholes = texts["text"].tolist()
    places = spans[["text_number", "start", "end"]].to_numpy().tolist()
    pieces = pd.Series([wholes[number][start:end] for number, start, end in places], dtype="str")
    rows = texts[columns].iloc[spans["text_number"]].reset_index(drop=True)
    return rows.join(spans[["comment", "start", "end"]]).assign(text=pieces)


def _people(rows: pd.DataFrame) -> pd.Series:
    """Number the authors, else the ids, else the rows. Each file has ids of its own."""
    id_ = rows["id"].where(rows["author"].isna())
    row = rows["row"].where(rows["author"].isna() & id_.isna())
    keys = rows[["source", "author"]].assign(id=id_, row=row)
    return keys.groupby(list(keys), dropna=False, sort=False).ngroup()


def _cells(collection: Collection) -> pd.DataFrame:
    if not collection.sheets:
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
