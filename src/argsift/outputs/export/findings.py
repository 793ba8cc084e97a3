"""A map's counts and quotes, in the order and the words in which both exports show them.

For a copy to publish, nothing here holds an id, a file name or unmasked text.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

import pandas as pd

from argsift.maps.commentary import Commentary, commentary_on
from argsift.maps.run import Estimate, Run, Writing
from argsift.maps.tables import MapTables
from argsift.outputs import remarks
from argsift.outputs.export.quotes import QUOTES_PER_POINT, Quote, Quotes
from argsift.outputs.export.tallies import (
    PointKey,
    Tally,
    closed_tally,
    point_key,
    position_tally,
    rows_on,
    voters_only,
    writers_only,
)
from argsift.outputs.export.wording import Wording
from argsift.outputs.remarks import Remark, plural
from argsift.stances import POSITIONS, STANCES


@dataclass(frozen=True)
class Point:
    """A fine point, or a broad one with its `parts`."""

    key: PointKey
    name: str
    stance: str
    comments: int
    people: int
    without_campaigns: int
    candidate: bool
    commentary: str
    quotes: tuple[Quote, ...] = ()
    key_phrases: str = ""
    parts: tuple["Point", ...] = ()
    parent_name: str = ""  # also where it is the only part, and so stands alone

    @property
    def number(self) -> int | None:
        return self.key if isinstance(self.key, int) else None

    @property
    def is_chosen(self) -> bool:
        """Whether a person wrote about it or pinned a quote, so that it is shown however small."""
        has_pins = any(quote.pinned for quote in self.quotes)
        return has_pins or bool(self.commentary) or any(part.is_chosen for part in self.parts)


@dataclass(frozen=True)
class Campaign:
    number: int
    copies: int
    with_additions: int
    position: str  # the commonest
    letter: str


@dataclass(frozen=True)
class QuestionFindings:
    topic: str  # the key in the map's tables; never printed
    title: str
    claim: str  # what the sides are for and against, if the title does not say
    sides: bool
    headline: str
    remarks: list[Remark]
    commentary: Commentary | None
    closed: list[Tally]  # the closed questions that it explains
    has_closed_sides: bool  # whether those give its positions
    positions: Tally
    positions_outside_campaigns: Tally
    writers: Tally  # with the bases of the points, and the points by group
    writers_outside_campaigns: Tally
    best_estimate: dict[str, Estimate] | None  # by position, from a checked sample
    points: list[Point]  # broad, or fine with no broad one; by side, the largest first
    other_pins: list[Quote]
    campaigns: list[Campaign]


@dataclass(frozen=True)
class Findings:
    publish: bool
    noun: str
    person_noun: str
    scope: str
    writing: Writing
    group_headers: dict[str, str]  # by the map's column
    overlapping: list[str]  # the columns in which one person can be in several groups
    remarks: list[Remark]
    questions: list[QuestionFindings]
    closed: list[Tally]  # all, in the survey's order


def gather_findings(tables: MapTables, wording: Wording) -> Findings:
    return _Gatherer(tables, wording).findings()


class _Gatherer:
    def __init__(self, tables: MapTables, wording: Wording) -> None:
        self.wording, self.quotes = wording, Quotes(tables, wording)
        tables = tables.shown()
        self.given_names = dict(
            zip(tables.clusters["cluster"], tables.clusters["name"], strict=True)
        )
        self.closed = {one: closed_tally(tables, one, wording) for one in tables.run.closed}
        # Remarks and commentaries cite the points, so the tables themselves are reworded.
        clusters, run = self._worded_names(tables.clusters), self._worded_writing(tables)
        self.tables = replace(tables, clusters=clusters, run=run)
        self.writers = writers_only(self.tables, wording)

    def findings(self) -> Findings:
        tables, run = self.tables, self.tables.run
        return Findings(
            publish=self.wording.publish,
            noun=run.noun,
            person_noun=remarks.person_noun(tables),
            scope=_scope(tables),
            writing=run.writing,
            group_headers={key: self.wording.heading(name) for key, name in run.groups.items()},
            overlapping=run.tick_box_groups,
            remarks=[*remarks.about_map(tables), *_left_out(run.counts.skipped)],
            questions=list(map(self._question, run.topics)),
            closed=list(self.closed.values()),
        )

    def _worded_names(self, clusters: pd.DataFrame) -> pd.DataFrame:
        def worded(column: str) -> pd.Series:
            names = [
                None
                if pd.isna(name)
                else self.wording.excerpt(
                    "name", name, self.quotes.details_in_name(name), topic=topic
                )
                for topic, name in zip(clusters["topic"], clusters[column], strict=True)
            ]
            return pd.Series(names, clusters.index, "str")

        # Key phrases are cut from their context, so a piece of an address would escape the mask.
        phrases = "" if self.wording.publish else clusters["key_phrases"].fillna("")
        return clusters.assign(
            parent_name=worded("parent_name").fillna(""), name=worded("name"), key_phrases=phrases
        )

    def _worded_writing(self, tables: MapTables) -> Run:
        """The title, the author and the date are meant to be published as they are."""
        run, writing, clusters = tables.run, tables.run.writing, tables.clusters

        def worded(text: str, topic: str | None = None) -> str:
            return self.wording.writing(text, self.quotes.full_details, topic)

        def of_shown(texts: dict[int, str], column: str) -> dict[int, str]:
            topics = dict(clusters[[column, "topic"]].dropna().to_numpy())
            return {key: worded(text, topics[key]) for key, text in texts.items() if key in topics}

        parts = {
            "summary": worded(writing.summary),
            "introduction": worded(writing.introduction),
            "questions": {topic: worded(text, topic) for topic, text in writing.questions.items()},
            "points": of_shown(writing.points, "cluster"),
            "broad_points": of_shown(writing.broad_points, "parent"),
        }
        if run.llm is not None:
            drafts = {
                topic: worded(text, topic)
                for topic, text in run.llm.drafts.items()
                if topic not in writing.questions
            }
            run = run.replace(llm=run.llm.model_copy(update={"drafts": drafts}))
        return run.replace(writing=writing.model_copy(update=parts))

    def _question(self, topic: str) -> QuestionFindings:
        tables, wording = self.tables, self.wording
        facts, check = tables.run.topics[topic], tables.run.checked_on(topic)
        points = self._points(topic)
        quoted = {one.key: one.quotes for point in points for one in (point, *point.parts)}

        def best_quote(point: int) -> str | None:
            return next((quote.text for quote in quoted.get(point, ())), None)

        voters = voters_only(tables, facts.closed, wording) if facts.closed else self.writers
        headline = remarks.headline(tables, topic)
        if facts.follows and not facts.sides:  # It then lists the closed answers.
            headline = wording.heading(headline, is_rare=True)
        claim = remarks.other_claim(facts) or ""
        worded_claim = wording.heading(claim)
        explained = dict.fromkeys([*facts.closed, facts.follows])
        return QuestionFindings(
            topic=topic,
            title=wording.heading(facts.title),
            claim=worded_claim,
            sides=facts.sides,
            headline=headline,
            remarks=[
                one._replace(text=one.text.replace(claim, worded_claim))
                for one in remarks.about_question(tables, topic)
            ],
            commentary=commentary_on(tables, topic, best_quote),
            closed=[self.closed[one] for one in explained if one in self.closed],
            has_closed_sides=bool(facts.closed),
            positions=position_tally(voters, topic, True, wording),
            positions_outside_campaigns=position_tally(voters, topic, False, wording),
            writers=position_tally(self.writers, topic, True, wording),
            writers_outside_campaigns=position_tally(self.writers, topic, False, wording),
            best_estimate=check.shares if check and not facts.closed else None,
            points=points,
            other_pins=self.quotes.pinned_in_no_point(topic),
            campaigns=[
                Campaign(
                    number=row.campaign,
                    copies=row.copies,
                    with_additions=row.with_additions,
                    position=max(POSITIONS, key=row._asdict().__getitem__),
                    letter=self.quotes.letter(row.campaign, topic),
                )
                for row in rows_on(tables.counts.campaigns, topic)
            ],
        )

    def _points(self, topic: str) -> list[Point]:
        writing = self.tables.run.writing
        clusters = {row.cluster: row for row in rows_on(self.tables.clusters, topic)}
        points: list[Point] = []
        parts: dict[tuple[str, int], list[Point]] = defaultdict(list)
        for row in rows_on(self.tables.counts.points, topic):  # The fine points come first.
            point = Point(
                key=point_key(row),
                name=row.name,
                stance=row.stance,
                comments=row.comments,
                people=row.people,
                without_campaigns=row.comments_without_campaigns,
                candidate=row.candidate,
                commentary="",
            )
            if (number := point.number) is not None:
                fine = replace(
                    point,
                    commentary=writing.points.get(number, ""),
                    quotes=tuple(self.quotes.of_point(number, self.given_names[number], row.name)),
                    key_phrases=clusters[number].key_phrases,
                    parent_name=clusters[number].parent_name,
                )
                (points if pd.isna(row.parent) else parts[row.stance, row.parent]).append(fine)
                continue
            own = sorted(parts[row.stance, row.parent], key=_rank)
            commentary = writing.broad_points.get(row.parent, "")
            if len(own) == 1 and not commentary:
                points += own
            else:
                quotes = _quotes_of_parts(own)
                points.append(
                    replace(point, commentary=commentary, quotes=quotes, parts=tuple(own))
                )
        return sorted(points, key=_rank)


def _scope(tables: MapTables) -> str:
    run, who = tables.run, remarks.person_noun(tables)
    people, comments = plural(run.counts.people, who), plural(run.counts.comments, run.noun)
    questions = plural(len(run.topics), "question")
    if run.closed:
        scope = f"{people} answered {plural(len(run.closed), 'closed question')}"
        scope += f", and wrote {comments} on {questions}." if run.topics else "."
    else:
        writers = f" from {people}" if who != run.noun else ""
        scope = f"This report covers {comments}{writers}, on {questions}."
    if run.search is not None:
        scope += f" These come from a search. {run.search.summary}"
    return scope


def _left_out(count: int) -> list[Remark]:
    text = f"Left out as blank, unreadable or excluded: {count:,}."
    return [Remark("skipped", text)] if count else []


def _quotes_of_parts(parts: list[Point]) -> tuple[Quote, ...]:
    """A broad point takes the pinned quotes of its parts, and then the best of each in turn."""
    in_turn = chain.from_iterable(zip_longest(*(part.quotes for part in parts)))
    quotes = {quote.text: quote for quote in in_turn if quote is not None}
    pinned = [quote for quote in quotes.values() if quote.pinned]
    others = [quote for quote in quotes.values() if not quote.pinned]
    return (*pinned, *others[: max(QUOTES_PER_POINT - len(pinned), 0)])


def _rank(point: Point) -> tuple[int, bool, int]:
    return STANCES.index(point.stance), point.candidate, -point.comments
