"""A map under review: the unedited tables, and the little that edits have changed in them."""

import copy
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import pandas as pd

from argsift.errors import InputError
from argsift.maps.tables import MapTables, from_list
from argsift.surveys.table_rows import NO_GROUP


class Comment(NamedTuple):
    topic: str
    id: str | None
    group: str | None
    text: str
    position: str
    decided_by: str
    model_position: str | None


class Quote(NamedTuple):
    """A sentence's side, and the points that it counts under: its own first."""

    stance: str
    points: tuple[int, ...]
    by_person: bool = False


class Point(NamedTuple):
    topic: str
    stance: str
    name: str
    members: frozenset[int]  # sentences, those of excluded comments included
    parent: int | None = None
    named: bool = False  # by a person or a code frame, so the name identifies it
    hidden: bool = False
    edited: bool = False


class Sample(NamedTuple):
    size: int
    seed: int
    points: dict[int, frozenset[int]]  # the largest, with their members when it was first drawn


class Failure(NamedTuple):
    reason: str
    partly: bool = False  # some of the edit's quotes or points were found, and it applied to those


def digest(text: str) -> str:
    return hashlib.blake2b(" ".join(text.split()).encode(), digest_size=6).hexdigest()


def words_in(text: str) -> frozenset[str]:
    """For finding a name or a phrase in the text that it was taken from."""
    return frozenset(re.findall(r"\w+", text.casefold()))


def cells(column: pd.Series) -> list[Any]:
    """With None for null."""
    return list(column.to_numpy(object, na_value=None))


def set_cells(table: pd.DataFrame, rows: object, column: str, values: list) -> None:
    """`rows` are places. The column is replaced, so a shallow copy's original stays as it is."""
    if values:
        array = table[column].array.copy()
        array[rows] = pd.array(values, dtype=array.dtype)
        table[column] = array


class Comments:
    """Look-ups in a table of judged comments."""

    def __init__(self, positions: pd.DataFrame, topics: Iterable[str]) -> None:
        self.topics = list(topics)
        rows = map(Comment, *(cells(positions[name]) for name in Comment._fields))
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
        columns = [cells(sentences[name]) for name in ("stance", "cluster", "also_clusters")]
        self.quotes = {
            number: Quote(stance, (*([] if own is None else [int(own)]), *from_list(also)), edited)
            for number, stance, own, also, edited in zip(
                numbers, *columns, sentences["edited"].tolist(), strict=True
            )
        }
        self._words: dict[int, frozenset[str]] = {}
        self.quote_orders: dict[tuple[frozenset[int], int], list[int]] = {}  # by quotes and seed
        self.last_exclusion: tuple[dict[int, str], MapTables] | None = None
        self.random_numbers: dict[tuple[str, int], dict[int, str]] = {}  # by topic and seed

    @cached_property
    def digest_of(self) -> dict[int, str]:
        return {sentence: digest(text) for sentence, text in self.text_of.items()}

    @cached_property
    def sentences_by_text(self) -> dict[str, dict[str, list[int]]]:
        """By topic, and then by digest."""
        found: dict[str, dict[str, list[int]]] = {topic: {} for topic in self.topics}
        for sentence, text in self.digest_of.items():
            found[self.topic_of(sentence)].setdefault(text, []).append(sentence)
        return found

    def prepare(self) -> None:
        """Make the look-ups now, so that the first edit is as quick as the others."""
        _ = self.sentences_by_text, self.comments_by_text

    def words_of(self, sentence: int) -> frozenset[str]:
        if sentence not in self._words:
            self._words[sentence] = words_in(self.text_of[sentence])
        return self._words[sentence]

    def topic_of(self, sentence: int) -> str:
        return self.comments[self.comment_of[sentence]].topic

    def has_sides(self, topic: str) -> bool:
        return self.tables.run.topics[topic].sides

    @cached_property
    def points(self) -> dict[int, Point]:
        members = defaultdict(set)
        for sentence, quote in self.quotes.items():
            for point in quote.points:
                members[point].add(sentence)
        has_code_frame = self.tables.run.code_frame is not None
        return {
            row["cluster"]: Point(
                topic=row["topic"],
                stance=row["stance"],
                name=row["name"],
                members=frozenset(members[row["cluster"]]),
                parent=row["parent"],
                named=row["edited"] or (has_code_frame and not row["candidate"]),
                hidden=row["hidden"],
                edited=row["edited"],
            )
            for row in self.tables.clusters.to_dict("records")
        }

    @cached_property
    def broad_names(self) -> dict[int, str]:
        nested = self.tables.clusters.dropna(subset="parent")
        return dict(zip(nested["parent"].tolist(), nested["parent_name"], strict=True))


@dataclass
class State:
    """Its values are immutable, so a copy is cheap: an edit is tried on one."""

    unedited: Unedited
    points: dict[int, Point]
    merged_into: dict[int, int] = field(default_factory=dict)
    removed: frozenset[int] = frozenset()  # points
    broad_names: dict[int, str] = field(default_factory=dict)
    quotes: dict[int, Quote] = field(default_factory=dict)
    pinned: dict[int, bool] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    excluded: dict[int, str] = field(default_factory=dict)  # with the reason
    samples: dict[str, Sample] = field(default_factory=dict)
    checked_comments: dict[int, str] = field(default_factory=dict)
    checked_quotes: dict[tuple[int, int], bool] = field(default_factory=dict)  # point, sentence
    not_applied: dict[int, Failure] = field(default_factory=dict)  # by revision

    @classmethod
    def of(cls, unedited: Unedited) -> Self:
        return cls(unedited, dict(unedited.points))

    def copy(self) -> Self:
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict):
                setattr(twin, name, dict(value))
        return twin

    def point(self, number: int) -> Point:
        if number not in self.points:
            raise InputError(f"There is no point {number}.")
        return self.points[number]

    def comment(self, number: int) -> Comment:
        if number not in self.unedited.comments:
            raise InputError(f"There is no comment {number}.")
        return self.unedited.comments[number]

    def quote(self, sentence: int) -> Quote:
        if sentence not in self.unedited.quotes:
            raise InputError(f"There is no sentence {sentence}.")
        return self.quotes.get(sentence) or self.unedited.quotes[sentence]

    def broad_name(self, parent: int) -> str:
        return self.broad_names.get(parent) or self.unedited.broad_names[parent]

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
