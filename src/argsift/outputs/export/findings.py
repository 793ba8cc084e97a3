"""A map's counts and quotes, in the order and the words in which both exports show them.

For a copy to publish, nothing here holds an id, a file name or unmasked text.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from argsift.maps.run import Estimate
from argsift.maps.tables import AND_RELATED, MapTables
from argsift.outputs import remarks
from argsift.outputs.export.quotes import Quote, Quotes, Wording
from argsift.outputs.remarks import Remark, plural
from argsift.stances import POSITIONS, STANCES
from argsift.text.answer_order import is_small_base, natural_order

MAX_GROUPS = 200  # per column
MIN_PUBLISHED_GROUP = 5  # people; a smaller group's label may be someone's name or id
SMALLER_GROUPS = "(smaller groups)"


# A fine point's number, or a broad point's side and number.
PointKey = int | tuple[str, int]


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
    key_phrases: str = ""
    quotes: tuple[Quote, ...] = ()
    has_pins: bool = False
    parts: tuple["Point", ...] = ()
    parent_name: str = ""  # also where it is the only part, and so stands alone

    @property
    def number(self) -> int | None:
        return self.key if isinstance(self.key, int) else None

    @property
    def description(self) -> str:
        """A broad code, such as "Transport", needs an example when it is away from its parts."""
        if not self.parts or self.name.endswith((".", "!", "?", "…", AND_RELATED)):
            return self.name
        example = self.parts[0].name
        return self.name if example == self.name else f"{self.name}, such as: {example}"


@dataclass(frozen=True)
class Group:
    name: str
    comments: int
    people: int
    positions: dict[str, int]
    points: Counter[PointKey]  # the comments that make each

    @property
    def is_small(self) -> bool:
        return is_small_base(self.people)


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
    everyone: Group
    outside_campaigns: Group
    checked_shares: dict[str, Estimate] | None
    points: list[Point]  # broad, or fine with no broad one; by side, the largest first
    other_pins: list[Quote]
    groups: dict[str, list[Group]]  # by the map's column
    groups_outside_campaigns: dict[str, list[Group]]
    campaigns: list[Campaign]


@dataclass(frozen=True)
class Findings:
    publish: bool
    noun: str
    person_noun: str
    scope: str
    group_headers: dict[str, str]  # by the map's column
    remarks: list[Remark]
    questions: list[QuestionFindings]


def gather_findings(tables: MapTables, publish: bool) -> Findings:
    wording = Wording(publish, many_sources=tables.sentences["source"].nunique() > 1)
    quotes = Quotes(tables, wording)
    labels = {one: _group_labels(tables.positions, one, wording) for one in tables.run.groups}
    tables = replace(tables, positions=tables.positions.assign(**labels)).shown()
    return Findings(
        publish=publish,
        noun=tables.run.noun,
        person_noun=remarks.person_noun(tables),
        scope=_scope(tables),
        group_headers={key: wording.whole(name) for key, name in tables.run.groups.items()},
        remarks=_worded(remarks.about_map(tables), wording),
        questions=[_question(tables, topic, quotes, wording) for topic in tables.run.topics],
    )


def _scope(tables: MapTables) -> str:
    counts, noun, who = tables.run.counts, tables.run.noun, remarks.person_noun(tables)
    scope = plural(counts.comments, noun)
    if who != noun:
        scope += f" from {plural(counts.people, who)}"
    scope += f", on {plural(len(tables.run.topics), 'question')}."
    if len(tables.skipped):
        scope += f" Left out as blank, unreadable or excluded: {len(tables.skipped):,}."
    if tables.run.search is not None:
        scope += f" These come from a search. {tables.run.search.summary}"
    return scope


def _worded(said: list[Remark], wording: Wording) -> list[Remark]:
    return [one._replace(text=wording.whole(one.text)) for one in said]


def _group_labels(comments: pd.DataFrame, column: str, wording: Wording) -> pd.Series:
    people = comments.groupby(column)["person"].nunique()
    kept = people.sort_values(ascending=False, kind="stable").head(MAX_GROUPS)
    if wording.publish:
        kept = kept[kept >= MIN_PUBLISHED_GROUP]
    labels = dict.fromkeys(people.index, SMALLER_GROUPS)
    uses: Counter[str] = Counter()
    for name in sorted(kept.index):
        # Masking or cutting must not make two groups one.
        label = wording.label(name)
        uses[label] += 1
        labels[name] = f"{label} ({uses[label]})" if uses[label] > 1 else label
    return comments[column].map(labels)


def _question(tables: MapTables, topic: str, quotes: Quotes, wording: Wording) -> QuestionFindings:
    counts, check = tables.counts, tables.run.checked_on(topic)
    everyone, independent = _rows_on(counts.positions, topic)
    campaigns = [
        Campaign(
            number=row.campaign,
            copies=row.copies,
            with_additions=row.with_additions,
            position=max(POSITIONS, key=row._asdict().__getitem__),
            letter=quotes.letter(row.campaign),
        )
        for row in _rows_on(counts.campaigns, topic)
    ]
    return QuestionFindings(
        topic=topic,
        title=wording.whole(topic),
        claim=wording.whole(remarks.other_claim(topic, tables.run.topics[topic]) or ""),
        sides=tables.run.topics[topic].sides,
        headline=remarks.headline(tables, topic),
        remarks=_worded(remarks.about_question(tables, topic), wording),
        everyone=_group("All", everyone, Counter()),
        outside_campaigns=_group("Without campaigns", independent, Counter()),
        checked_shares=check.shares if check else None,
        points=_points(tables, topic, quotes, wording),
        other_pins=quotes.pinned_in_no_point(topic),
        groups=_groups(tables, topic, with_campaigns=True),
        groups_outside_campaigns=_groups(tables, topic, with_campaigns=False),
        campaigns=campaigns,
    )


def _rows_on(table: pd.DataFrame, topic: str) -> list[Any]:
    return list(table[table["topic"] == topic].itertuples())


def _key(row: Any) -> PointKey:
    return (row.stance, int(row.parent)) if pd.isna(row.cluster) else int(row.cluster)


def _group(name: str, row: Any, points: Counter[PointKey]) -> Group:
    positions = {position: getattr(row, position) for position in POSITIONS}
    return Group(name, row.comments, row.people, positions, points)


def in_report_order(names: list[str]) -> list[str]:
    ordered = natural_order(name for name in names if name != SMALLER_GROUPS)
    return [*ordered, SMALLER_GROUPS] if SMALLER_GROUPS in names else ordered


def _groups(tables: MapTables, topic: str, with_campaigns: bool) -> dict[str, list[Group]]:
    points: dict[tuple[str, str], Counter[PointKey]] = defaultdict(Counter)
    for row in _rows_on(tables.counts.points_by_group, topic):
        count = row.comments if with_campaigns else row.comments_without_campaigns
        points[row.grouped_by, row.group][_key(row)] = count
    groups: dict[str, dict[str, Group]] = {column: {} for column in tables.run.groups}
    for row in _rows_on(tables.counts.positions_by_group, topic):
        if row.with_campaigns == with_campaigns:
            group = _group(row.group, row, points[row.grouped_by, row.group])
            groups[row.grouped_by][row.group] = group
    return {
        column: [named[name] for name in in_report_order(list(named))]
        for column, named in groups.items()
    }


def _points(tables: MapTables, topic: str, quotes: Quotes, wording: Wording) -> list[Point]:
    clusters = {row.cluster: row for row in _rows_on(tables.clusters, topic)}
    points: list[Point] = []
    parts = defaultdict(list)
    for row in _rows_on(tables.counts.points, topic):  # The fine points come first.
        point = Point(
            key=_key(row),
            name=wording.excerpt(row.name),
            stance=row.stance,
            comments=row.comments,
            people=row.people,
            without_campaigns=row.comments_without_campaigns,
            candidate=row.candidate,
        )
        if point.number is not None:
            fine = _with_quotes(point, clusters[point.number], quotes, wording)
            (points if pd.isna(row.parent) else parts[row.stance, row.parent]).append(fine)
        elif len(own := sorted(parts[row.stance, row.parent], key=_rank)) == 1:
            points += own
        else:
            points.append(replace(point, parts=tuple(own), has_pins=any(p.has_pins for p in own)))
    return sorted(points, key=_rank)


def _with_quotes(point: Point, cluster: Any, quotes: Quotes, wording: Wording) -> Point:
    # Key phrases are cut from their context, so a piece of an address would escape the mask.
    has_phrases = pd.notna(cluster.key_phrases) and not wording.publish
    chosen = quotes.of_point(cluster.cluster, cluster.name)
    return replace(
        point,
        parent_name=wording.excerpt(cluster.parent_name) if pd.notna(cluster.parent_name) else "",
        key_phrases=wording.whole(cluster.key_phrases) if has_phrases else "",
        quotes=tuple(chosen),
        has_pins=any(quote.pinned for quote in chosen),
    )


def _rank(point: Point) -> tuple[int, bool, int]:
    return STANCES.index(point.stance), point.candidate, -point.comments
