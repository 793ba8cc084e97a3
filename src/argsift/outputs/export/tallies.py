"""Positions, closed answers and points, overall and in the groups that an export may show."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import pandas as pd

from argsift.maps.closed_counts import ordered_groups
from argsift.maps.run import Run
from argsift.maps.tables import MapTables
from argsift.outputs.export.small_groups import MIN_PUBLISHED_GROUP, SMALLER_GROUPS, pooled_groups
from argsift.outputs.export.wording import Wording
from argsift.outputs.remarks import percent, person_noun
from argsift.stances import POSITION_NAMES
from argsift.surveys.header_names import describes_respondent
from argsift.text.answer_order import is_small_base

RARER_ANSWERS = "(rarer answers)"
PointKey = int | tuple[str, int]  # a fine point's number, or a broad point's side and number


class Group(NamedTuple):
    name: str
    people: int
    base: int  # what the counts are shares of: its people or, for points, their comments
    counts: dict[Any, float]  # by answer, by the position's name or by `PointKey`

    @property
    def is_small(self) -> bool:
        return is_small_base(self.people)

    def of(self, key: Any) -> float:
        return self.counts.get(key, 0)

    def percent(self, key: Any) -> str:
        return percent(self.of(key), self.base)


class Breakdown(NamedTuple):
    """The groups of one column."""

    header: str
    groups: list[Group]
    by_opinion: bool  # another question's answers make them, and not who people are
    overlaps: bool  # one person can be in several


@dataclass(frozen=True, eq=False)
class Tally:
    who: str  # what its people are called
    everyone: Group
    breakdowns: dict[str, Breakdown]  # by the map's column
    sides: dict[str, str] = field(default_factory=dict)  # by answer, if they have any
    # The rest describes a closed question.
    kind: str = ""
    title: str = ""
    grid: str = ""  # the question that this is one row of
    column: str | None = None  # the group column that holds its answers
    describes_people: bool = False  # it asks who they are, and not what they think

    @property
    def full_title(self) -> str:
        return f"{self.grid} – {self.title}" if self.grid else self.title


def rows_on(table: pd.DataFrame, topic: str) -> list[Any]:
    return list(table[table["topic"] == topic].itertuples())


def point_key(row: Any) -> PointKey:
    return (row.stance, int(row.parent)) if pd.isna(row.cluster) else int(row.cluster)


class Tallies:
    """Reads a map's counts, which `maps` makes again where groups are pooled."""

    def __init__(self, tables: MapTables, wording: Wording) -> None:
        self._tables, self._run, self._wording = tables, tables.run, wording
        self._who = person_noun(tables)
        self._about_them = {one for one in self._run.closed if _is_about_them(self._run, one)}
        self._writers = self._writers_only()
        self.headers = {key: wording.label("", name) for key, name in self._run.groups.items()}
        self.closed = {question: self._closed(question) for question in self._run.closed}

    def positions(self, topic: str) -> list[Tally]:
        """Tally people by position. If there are campaigns, a second tally leaves them out."""
        closed = self._run.topics[topic].closed
        counts = (self._voters_only(closed) if closed else self._writers).counts
        own_columns = {self._run.closed[one].group for one in closed}
        sides = {name: position for position, name in POSITION_NAMES.items()}

        def group(name: str, row: Any) -> Group:
            people = {answer: getattr(row, position) for answer, position in sides.items()}
            return Group(name, row.people, row.people, people)

        tallies = []
        for whole in rows_on(counts.positions, topic):
            groups = [
                (row.grouped_by, group(row.group, row))
                for row in self._group_rows(counts.positions_by_group, topic, whole.with_campaigns)
                if row.grouped_by not in own_columns
            ]
            everyone = group("All" if whole.with_campaigns else "Without campaigns", whole)
            tallies.append(Tally(self._who, everyone, self._breakdowns(groups), sides))
        return tallies if self._tables.counts.of_question(topic).campaigns else tallies[:1]

    def points(self, topic: str) -> list[Tally]:
        """Tally comments by point, with campaigns and then without."""
        counts, tallies = self._writers.counts, []
        for whole in rows_on(counts.positions, topic):
            figure = "comments" if whole.with_campaigns else "comments_without_campaigns"
            made: dict[tuple[str, str], dict[Any, float]] = defaultdict(dict)
            for row in rows_on(counts.points_by_group, topic):
                made[row.grouped_by, row.group][point_key(row)] = getattr(row, figure)
            groups = []
            for row in self._group_rows(counts.positions_by_group, topic, whole.with_campaigns):
                # `people` lacks a letter's senders, whose own words do count here.
                people = row.people if whole.with_campaigns else row.comments
                own = made[row.grouped_by, row.group]
                groups.append((row.grouped_by, Group(row.group, people, row.comments, own)))
            everyone = Group("All", whole.people, whole.comments, {})
            tallies.append(Tally(self._who, everyone, self._breakdowns(groups)))
        return tallies

    def _group_rows(self, table: pd.DataFrame, topic: str, with_campaigns: bool) -> list[Any]:
        # The two sets of figures would differ by a group's few senders of form letters.
        if self._wording.publish and not with_campaigns:
            return []
        return [row for row in rows_on(table, topic) if row.with_campaigns == with_campaigns]

    def _closed(self, question: str) -> Tally:
        wording, asked = self._wording, self._run.closed[question]
        tables, describes_people = self._voters_only([question]), question in self._about_them
        whole, by_group = (
            rows[rows["question"] == question] for rows in (tables.closed, tables.closed_by_group)
        )
        counts = dict(zip(whole["answer"], whole["respondents"], strict=True))
        # An answer that takes no side may tell who its few people are, as a ward or an age does.
        rare = _rare(counts) if wording.publish and not asked.positions else []
        labels = {
            answer: wording.label(question, answer, is_rare=0 < count < MIN_PUBLISHED_GROUP)
            for answer, count in counts.items()
            if not (describes_people and answer in rare)
        }

        def group(name: Any, rows: pd.DataFrame, hidden: list[str]) -> Group:
            figures = dict(zip(rows["answer"], rows["respondents"], strict=True))
            answers = {labels[one]: count for one, count in figures.items() if one not in hidden}
            if hidden and asked.kind != "boxes":
                answers[RARER_ANSWERS] = sum(figures[one] for one in hidden)
            base = int(rows["base"].max())
            return Group(name, base, base, answers)

        groups = by_group.groupby(["grouped_by", "group"], sort=False)
        return Tally(
            self._who,
            group("All", whole, rare if describes_people else []),
            self._breakdowns([(key, group(name, rows, rare)) for (key, name), rows in groups]),
            sides={labels[one]: side for one, side in asked.positions.items() if one in labels},
            kind=asked.kind,
            title=wording.heading(asked.title),
            grid=wording.heading(asked.grid or ""),
            column=asked.group,
            describes_people=describes_people,
        )

    def _breakdowns(self, groups: list[tuple[Any, Group]]) -> dict[str, Breakdown]:
        """Order and word the groups, each of which comes with its column."""
        run, breakdowns = self._run, {}
        opinions = {one.group for name, one in run.closed.items() if name not in self._about_them}
        for column, header in self.headers.items():
            if own := {group.name: group for key, group in groups if key == column}:
                names = ordered_groups(pd.Series(list(own)), column, run)
                names.sort(key=lambda name: name == SMALLER_GROUPS)
                worded = [own[one]._replace(name=self._wording.label(column, one)) for one in names]
                overlaps = column in run.tick_box_groups
                breakdowns[column] = Breakdown(header, worded, column in opinions, overlaps)
        return breakdowns

    def _writers_only(self) -> MapTables:
        """Return tables that count only those who wrote, in the groups that may be shown."""
        run, comments = self._run, self._tables.positions
        if run.groups and len(comments):
            by_topic = [self._pooled(rows, run) for _, rows in comments.groupby("topic")]
            comments = pd.concat(by_topic).sort_index()
        topics = {topic: one.model_copy(update={"closed": []}) for topic, one in run.topics.items()}
        return replace(self._tables, positions=comments, run=run.replace(topics=topics))

    def _voters_only(self, questions: list[str]) -> MapTables:
        """Return tables that count these closed questions in the groups that may be shown."""
        tables = self._tables
        if not self._wording.publish:
            return tables
        closed = {question: tables.run.closed[question] for question in questions}
        own_columns = {one.group for one in closed.values()}
        groups = {key: name for key, name in tables.run.groups.items() if key not in own_columns}
        run = tables.run.replace(closed=closed, groups=groups)
        answers = tables.closed_answers[tables.closed_answers["question"].isin(questions)]
        respondents = tables.respondents.merge(answers[["source", "row"]].drop_duplicates())
        return replace(
            tables,
            run=run,
            closed_answers=answers,
            respondents=self._pooled(respondents, run),
            positions=tables.positions.assign(**dict.fromkeys(groups)),
        )

    def _pooled(self, rows: pd.DataFrame, run: Run) -> pd.DataFrame:
        return pooled_groups(rows, run.groups, run.tick_box_groups, self._wording.publish)


def _is_about_them(run: Run, question: str) -> bool:
    asked = run.closed[question]
    if asked.positions or any(topic.follows == question for topic in run.topics.values()):
        return False
    return asked.group is not None or describes_respondent(question)


def _rare(counts: dict[str, int]) -> list[str]:
    """Return the answers of too few people, and as many more as hide them in their sum."""
    rare, people = [], 0
    for answer in sorted(filter(counts.get, counts), key=counts.__getitem__):
        if counts[answer] < MIN_PUBLISHED_GROUP or 0 < people < MIN_PUBLISHED_GROUP:
            rare.append(answer)
            people += counts[answer]
    return rare
