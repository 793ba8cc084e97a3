"""A map under review: the unedited tables, and the little that edits have changed in them."""

import copy
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import pandas as pd

from argsift.edits.log import Entry
from argsift.errors import InputError
from argsift.maps.keys import digest
from argsift.maps.point_lists import from_list
from argsift.maps.run import Mask
from argsift.maps.tables import MapTables
from argsift.stances import NONE
from argsift.surveys.table_rows import NO_GROUP
from argsift.text.words import plain_words


class Comment(NamedTuple):
    topic: str
    id: str | None
    group: str | None
    text: str
    position: str
    decided_by: str
    model_position: str | None
    key: str | None
    source: str
    row: int | None


class Quote(NamedTuple):
    """A sentence's side, and the points that it counts under: its own first."""

    stance: str
    points: tuple[int, ...]
    by_person: bool = False


class Point(NamedTuple):
    topic: str
    stance: str
    name: str
    origin: str  # tells it from the point with its number in another map
    members: frozenset[int] = frozenset()  # sentences, those of excluded comments included
    parent: int | None = None
    named: bool = False  # by a person or a code frame
    candidate: bool = False
    hidden: bool = False
    edited: bool = False
    first_name: str = ""  # in the unedited tables


class BroadPoint(NamedTuple):
    topic: str
    stance: str
    name: str
    origin: str
    named: bool = False
    first_name: str = ""


class Sample(NamedTuple):
    size: int
    seed: int


class Answer(NamedTuple):
    """Whether a sampled quote makes its point, which had this name and side then."""

    fits: bool
    name: str
    stance: str


class Written(NamedTuple):
    text: str
    drafted_by: str | None  # a language model


class Failure(NamedTuple):
    reason: str
    partly: bool = False  # some of the edit's quotes or points were found, and it applied to those


def words_in(text: str) -> frozenset[str]:
    """For finding a name or a phrase in the text that it was taken from."""
    return frozenset(plain_words(text))


def values_of(column: pd.Series) -> list[Any]:
    """List the column's values, with None for null."""
    return list(column.to_numpy(object, na_value=None))


def with_values(table: pd.DataFrame, keys: Any, /, **columns: dict[int, Any]) -> pd.DataFrame:
    """Set cells in a copy of the table. Each column's values go by `keys`, one for each row."""
    table, places = table.copy(deep=False), pd.Index(keys)
    for column, values in columns.items():
        if values:
            array = table[column].array.copy()
            array[places.get_indexer(list(values))] = pd.array([*values.values()], array.dtype)
            table[column] = array
    return table


class Comments:
    """Look-ups in a table of judged comments."""

    def __init__(self, positions: pd.DataFrame, topics: Iterable[str]) -> None:
        self.topics = list(topics)
        rows = map(Comment, *(values_of(positions[name]) for name in Comment._fields))
        self.comments = dict(zip(positions["comment"].tolist(), rows, strict=True))

    @cached_property
    def groups(self) -> set[str | None]:
        return {comment.group for comment in self.comments.values()} - {NO_GROUP}

    @cached_property
    def comments_by_text(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, comment in self.comments.items():
            found[digest(comment.text)].append(number)
        return found


class Unedited(Comments):
    """Look-ups in the tables as the models made them."""

    def __init__(self, tables: MapTables) -> None:
        super().__init__(tables.positions, tables.run.topics)
        self.tables = tables
        sentences = tables.sentences
        numbers = sentences["sentence"].tolist()
        self.text_of: dict[int, str] = dict(zip(numbers, sentences["text"].tolist(), strict=True))
        self.comment_of: dict[int, int] = dict(
            zip(numbers, sentences["comment"].tolist(), strict=True)
        )
        self.sentences_of: dict[int, list[int]] = defaultdict(list)
        for sentence, comment in self.comment_of.items():
            self.sentences_of[comment].append(sentence)
        columns = [values_of(sentences[name]) for name in ("stance", "cluster", "also_clusters")]
        self.quotes = {
            number: Quote(stance, (*([] if own is None else [int(own)]), *from_list(also)), edited)
            for number, stance, own, also, edited in zip(
                numbers, *columns, sentences["edited"].tolist(), strict=True
            )
        }
        self._words: dict[int, frozenset[str]] = {}
        self.quote_orders: dict[tuple[frozenset[int], int], list[int]] = {}  # by quotes and seed
        self.last_exclusion: tuple[object, MapTables] | None = None
        self.random_numbers: dict[tuple[str, int], dict[int, str]] = {}  # by topic and seed

    def comment(self, number: int) -> Comment:
        if number not in self.comments:
            raise InputError(f"There is no comment {number}.")
        return self.comments[number]

    def shown_row(self, comment: int) -> int | None:
        """Give its row as a spreadsheet numbers it."""
        source, row = self.comments[comment].source, self.comments[comment].row
        return None if row is None else int(row) + self.tables.run.row_offsets.get(source, 0)

    def words_of(self, sentence: int) -> frozenset[str]:
        if sentence not in self._words:
            self._words[sentence] = words_in(self.text_of[sentence])
        return self._words[sentence]

    def topic_of(self, sentence: int) -> str:
        return self.comments[self.comment_of[sentence]].topic

    def require_sides(self, topic: str) -> None:
        if not self.tables.run.topics[topic].sides:
            raise InputError(f"“{topic}” is mapped without sides. To have them, use --sides yes.")

    @cached_property
    def placed_in(self) -> dict[int, list[int]]:
        """List the sentences by point, also for the points that only an edit makes."""
        found = defaultdict(list)
        for sentence, quote in self.quotes.items():
            for point in quote.points:
                found[point].append(sentence)
        return dict(found)

    @cached_property
    def points(self) -> dict[int, Point]:
        """With those of a question that this run lacks, which wait for its return."""
        codes = {code["text"] for code in self.tables.run.code_frame or []}
        points = {}
        for row in self.tables.clusters.to_dict("records"):
            placed, stance = self.placed_in.get(row["cluster"], []), row["stance"]
            points[row["cluster"]] = Point(
                **{name: row[name] for name in ("topic", "stance", "name", "parent")},
                **{name: row[name] for name in ("candidate", "hidden", "edited")},
                origin=digest(f"{stance} {row['name']}"),
                members=frozenset(
                    one for one in placed if stance in (NONE, self.quotes[one].stance)
                ),
                named=row["edited"] or row["name"] in codes,
                first_name=row["name"],
            )
        return points

    @cached_property
    def broad_points(self) -> dict[int, BroadPoint]:
        codes = self.tables.run.code_frame or []
        given = {code[name] for code in codes for name in ("text", "parent")}
        nested = self.tables.clusters.dropna(subset="parent").drop_duplicates("parent")
        return {
            number: BroadPoint(topic, stance, name, digest(f"{stance} {name}"), name in given, name)
            for number, topic, stance, name in zip(
                *(values_of(nested[name]) for name in ("parent", "topic", "stance", "parent_name")),
                strict=True,
            )
        }


@dataclass
class State:
    """Its values are immutable, so a copy is cheap: an edit is tried on one."""

    unedited: Unedited
    points: dict[int, Point]
    broad_points: dict[int, BroadPoint]
    merged_into: dict[int, int] = field(default_factory=dict)
    quotes: dict[int, Quote] = field(default_factory=dict)
    pinned: dict[int, bool] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    excluded: dict[int, str] = field(default_factory=dict)  # with the reason
    with_closed_answers: dict[int, bool] = field(default_factory=dict)  # by excluded comment
    samples: dict[str, Sample] = field(default_factory=dict)
    checked_comments: dict[int, str] = field(default_factory=dict)
    checked_quotes: dict[tuple[int, int], Answer] = field(default_factory=dict)  # point, sentence
    texts: dict[tuple[str, int | str], Written] = field(default_factory=dict)  # by their subject
    masks: tuple[Mask, ...] = ()
    dropped: dict[int, bool] = field(default_factory=dict)  # by sentence
    publish: bool = False
    not_applied: dict[int, Failure] = field(default_factory=dict)  # by revision
    # The entry that is being applied. A new one obeys rules that a replay on other tables must not.
    entry: Entry = field(default_factory=dict)
    is_new: bool = False

    @classmethod
    def of(cls, unedited: Unedited) -> Self:
        """Start from the unedited tables.

        A rerun puts late quotes into the points as edited. Those whose point is yet to be made,
        or to be turned to their side, stay out of it until that edit is replayed.
        """
        topics = set(unedited.topics)
        points = {one: point for one, point in unedited.points.items() if point.topic in topics}
        broad = {
            one: point for one, point in unedited.broad_points.items() if point.topic in topics
        }
        state = cls(unedited, points, broad)
        for number, placed in unedited.placed_in.items():
            for early in set(placed).difference(points[number].members if number in points else ()):
                quote = state.quote(early)
                others = tuple(one for one in quote.points if one != number)
                state.quotes[early] = quote._replace(points=others)
        return state

    def copy(self) -> Self:
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict):
                setattr(twin, name, dict(value))
        return twin

    @property
    def origin(self) -> str:
        """That of a point which the entry makes."""
        return f"edit {self.entry['revision']}"

    def new_number(self, taken: list[int]) -> int:
        """Keep the entry's number, unless the log has met a map with other points."""
        number: int = self.entry.get("number", 0)
        return max(taken) + 1 if number in taken else number

    def point(self, number: int) -> Point:
        if number not in self.points:
            raise InputError(f"There is no point {number}.")
        return self.points[number]

    def quote(self, sentence: int) -> Quote:
        return self.quotes.get(sentence) or self.unedited.quotes[sentence]

    def broad_point(self, number: int) -> BroadPoint:
        if number not in self.broad_points:
            raise InputError(f"There is no broad point {number}.")
        return self.broad_points[number]

    def excluded_sentences(self) -> set[int]:
        return {one for comment in self.excluded for one in self.unedited.sentences_of[comment]}

    def included(self, sentences: frozenset[int]) -> frozenset[int]:
        return sentences - self.excluded_sentences() if self.excluded else sentences

    def survivors(self, points: Iterable[int]) -> tuple[int, ...]:
        """Return the points that these are now, or are now part of."""
        found = []
        for point in points:
            while point in self.merged_into:
                point = self.merged_into[point]
            if point in self.points:
                found.append(point)
        return tuple(dict.fromkeys(found))

    def change_point(self, number: int, **fields: Any) -> None:
        self.points[number] = self.point(number)._replace(**fields)

    def set_by_person(self, quotes: dict[int, Quote]) -> None:
        self.change_quotes({one: quote._replace(by_person=True) for one, quote in quotes.items()})

    def change_quotes(self, quotes: dict[int, Quote]) -> None:
        """The points' members follow."""
        left, joined = defaultdict(set), defaultdict(set)
        for sentence, quote in quotes.items():
            for point in self.quote(sentence).points:
                left[point].add(sentence)
            for point in quote.points:
                joined[point].add(sentence)
        self.quotes.update(quotes)
        for point in {*left, *joined}:
            members = self.points[point].members - left[point] | joined[point]
            self.change_point(point, members=members)
