"""A map's counts and quotes, in the order and the words in which both exports show them.

For a copy to publish, no text here holds an id, a file name or a personal detail that was found.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import Any

import pandas as pd

from argsift.maps.commentary import commentary_on
from argsift.maps.tables import MapTables
from argsift.outputs import remarks
from argsift.outputs.export.quotes import QUOTES_PER_POINT, Quote, Quotes
from argsift.outputs.export.tallies import PointKey, Tallies, point_key, rows_on
from argsift.outputs.export.wording import Wording
from argsift.outputs.remarks import Remark, plural
from argsift.stances import POSITIONS, STANCES


@dataclass(eq=False)
class Point:
    """A fine point, or a broad one with its `parts`."""

    key: PointKey
    name: str
    stance: str
    candidate: bool
    comments: int
    people: int
    without_campaigns: int
    commentary: str = ""
    quotes: list[Quote] = field(default_factory=list)
    parts: list["Point"] = field(default_factory=list)
    key_phrases: str = ""
    parent_name: str = ""  # also where it is the only part, and so stands alone

    @property
    def number(self) -> int | None:
        return self.key if isinstance(self.key, int) else None


class Findings:
    def __init__(self, tables: MapTables, publish: bool) -> None:
        wording = Wording(tables, publish)
        quotes = Quotes(tables, wording)
        # Remarks and commentaries cite the points, so the table itself has the worded names.
        self.tables = tables = _with_worded_names(tables.shown(), wording)
        run, tallies = tables.run, Tallies(tables, wording)
        self.publish, self.items = publish, wording.items
        self.noun, self.who = run.noun, remarks.person_noun(tables)
        self.writing = run.writing  # Its title, author and date are published as they are.
        self.summary = wording.writing(run.writing.summary)
        self.introduction = wording.writing(run.writing.introduction)
        self.group_headers = tallies.headers
        self.closed = list(tallies.closed.values())
        self.questions = [Question(tables, one, wording, quotes, tallies) for one in run.topics]
        self.remarks = remarks.about_map(tables)
        if count := run.counts.skipped:
            text = f"Left out as blank, unreadable or excluded: {count:,}."
            self.remarks.append(Remark("skipped", text))

    @property
    def scope(self) -> str:
        run = self.tables.run
        people = plural(run.counts.people, self.who)
        comments = plural(run.counts.comments, run.noun)
        questions = plural(len(run.topics), "question")
        if run.closed:
            scope = f"{people} answered {plural(len(run.closed), 'closed question')}"
            scope += f", and wrote {comments} on {questions}." if run.topics else "."
        else:
            writers = f" from {people}" if self.who != run.noun else ""
            scope = f"This report covers {comments}{writers}, on {questions}."
        return f"{scope} These come from a search. {run.search.summary}" if run.search else scope


class Question:
    """The findings on one written question."""

    def __init__(
        self, tables: MapTables, topic: str, wording: Wording, quotes: Quotes, tallies: Tallies
    ) -> None:
        facts, check = tables.run.topics[topic], tables.run.checked_on(topic)
        self.topic = topic  # the key in the map's tables; never printed
        self.title, self.sides = wording.heading(facts.title), facts.sides
        self.headline = remarks.headline(tables, topic)
        if facts.follows and not facts.sides:  # It then lists the closed answers.
            self.headline = wording.heading(self.headline, is_rare=True)
        claim = remarks.other_claim(facts) or ""
        self.claim = wording.heading(claim)
        self.remarks = [
            one._replace(text=one.text.replace(claim, self.claim))
            for one in remarks.about_question(tables, topic)
        ]

        explained = dict.fromkeys([*facts.closed, facts.follows])
        self.closed = [tallies.closed[one] for one in explained if one in tallies.closed]
        self.has_closed_sides = bool(facts.closed)  # whether those give its positions
        self.positions = tallies.positions(topic)
        self.best_estimate = check.shares if check and not facts.closed else None
        self.writers, self.writers_outside_campaigns = tallies.points(topic)

        self.points = _points(tables, topic, wording, quotes)
        self.fine_points = [part for point in self.points for part in point.parts or [point]]
        self.other_pins = quotes.pinned_in_no_point(topic)
        campaigns = tables.counts.campaigns[tables.counts.campaigns["topic"] == topic]
        campaigns = campaigns.assign(
            position=campaigns[list(POSITIONS)].idxmax(axis=1),  # the commonest
            letter=[quotes.letter(one, topic) for one in campaigns["campaign"]],
        )
        self.campaigns: list[Any] = list(campaigns.itertuples())

        best = {point.key: point.quotes[0].text for point in self.fine_points if point.quotes}
        written = commentary_on(tables, topic, best.get)
        self.commentary = wording.writing(written.text, topic) if written else ""
        self.drafted_by = written and written.drafted_by


def _with_worded_names(tables: MapTables, wording: Wording) -> MapTables:
    # Key phrases are cut from their context, so a piece of an address would escape the mask.
    phrases = "" if wording.publish else tables.clusters["key_phrases"].fillna("")
    clusters = tables.clusters.assign(key_phrases=phrases)
    for column in ("parent_name", "name"):
        names = zip(clusters[column], clusters["topic"], strict=True)
        worded = [None if pd.isna(name) else wording.name(name, topic) for name, topic in names]
        clusters[column] = pd.array(worded, "str")
    return replace(tables, clusters=clusters)


def _points(tables: MapTables, topic: str, wording: Wording, quotes: Quotes) -> list[Point]:
    """Return the broad points, and the fine ones that are in none: by side, the largest first."""
    writing = tables.run.writing
    key_phrases = tables.clusters.set_index("cluster")["key_phrases"]
    points: list[Point] = []
    parts: dict[PointKey, list[Point]] = defaultdict(list)
    for row in rows_on(tables.counts.points, topic):  # The fine points come first.
        figures = row.comments, row.people, row.comments_without_campaigns
        point = Point(point_key(row), row.name, row.stance, row.candidate, *figures)
        if (number := point.number) is not None:
            point.commentary = wording.writing(writing.points.get(number, ""), topic)
            point.quotes = quotes.of_point(number, row.name)
            point.key_phrases = key_phrases[number]
            (points if pd.isna(row.parent) else parts[row.stance, row.parent]).append(point)
        else:
            point.commentary = wording.writing(writing.broad_points.get(row.parent, ""), topic)
            point.parts = sorted(parts[point.key], key=_rank)
            point.quotes = _quotes_of_parts(point.parts)
            for part in point.parts:
                part.parent_name = point.name
            points += [point] if len(point.parts) > 1 or point.commentary else point.parts
    return sorted(points, key=_rank)


def _quotes_of_parts(parts: list[Point]) -> list[Quote]:
    """A broad point takes the pinned quotes of its parts, and then the best of each in turn."""
    in_turn = chain.from_iterable(zip_longest(*(part.quotes for part in parts)))
    quotes = {quote.text: quote for quote in in_turn if quote is not None}.values()
    pinned = [quote for quote in quotes if quote.pinned]
    others = [quote for quote in quotes if not quote.pinned]
    return [*pinned, *others[: max(QUOTES_PER_POINT - len(pinned), 0)]]


def _rank(point: Point) -> tuple[int, bool, int]:
    return STANCES.index(point.stance), point.candidate, -point.comments
