"""People by position or by closed answer, overall and in each group, as an export shows them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from argsift.maps.closed_counts import ordered_groups
from argsift.maps.run import Run
from argsift.maps.tables import MapTables
from argsift.outputs.export.small_groups import MIN_PUBLISHED_GROUP, SMALLER_GROUPS, pooled_groups
from argsift.outputs.export.wording import Wording
from argsift.stances import POSITION_NAMES
from argsift.surveys.header_names import describes_respondent
from argsift.text.answer_order import is_small_base

RARER_ANSWERS = "(rarer answers)"
PointKey = int | tuple[str, int]  # a fine point's number, or a broad point's side and number


@dataclass(frozen=True)
class Group:
    name: str
    people: int
    answers: dict[str, int]  # people, by the answer's or the position's name
    comments: int = 0
    points: Counter[PointKey] = field(default_factory=Counter)  # the comments that make each

    @property
    def is_small(self) -> bool:
        return is_small_base(self.people)


@dataclass(frozen=True)
class Tally:
    title: str
    kind: str  # "positions", or a closed question's kind
    everyone: Group
    groups: dict[str, list[Group]]  # by the map's column
    sides: dict[str, str]  # by answer, if they have any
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


def pooled(rows: pd.DataFrame, run: Run, wording: Wording) -> pd.DataFrame:
    return pooled_groups(rows, run.groups, run.tick_box_groups, wording.publish)


def writers_only(tables: MapTables, wording: Wording) -> MapTables:
    """Return tables that count only those who wrote, in the groups that may be shown."""
    run, comments = tables.run, tables.positions
    if run.groups and len(comments):
        by_topic = [pooled(rows, run, wording) for _, rows in comments.groupby("topic")]
        comments = pd.concat(by_topic).sort_index()
    topics = {topic: one.model_copy(update={"closed": []}) for topic, one in run.topics.items()}
    return replace(tables, positions=comments, run=run.replace(topics=topics))


def voters_only(tables: MapTables, questions: list[str], wording: Wording) -> MapTables:
    """Return tables that count these closed questions in the groups that may be shown."""
    if not wording.publish:
        return tables
    closed = {question: tables.run.closed[question] for question in questions}
    own_columns = {one.group for one in closed.values()}
    groups = {key: header for key, header in tables.run.groups.items() if key not in own_columns}
    run = tables.run.replace(closed=closed, groups=groups)
    answers = tables.closed_answers[tables.closed_answers["question"].isin(questions)]
    respondents = tables.respondents.merge(answers[["source", "row"]].drop_duplicates())
    return replace(
        tables,
        run=run,
        closed_answers=answers,
        respondents=pooled(respondents, run, wording),
        positions=tables.positions.assign(**dict.fromkeys(groups)),
    )


def position_tally(tables: MapTables, topic: str, with_campaigns: bool, wording: Wording) -> Tally:
    """Return a question's people by position. Its groups also say how many make each point."""
    counts = tables.counts
    points: dict[tuple[str, str], Counter[PointKey]] = defaultdict(Counter)
    for row in rows_on(counts.points_by_group, topic):
        count = row.comments if with_campaigns else row.comments_without_campaigns
        points[row.grouped_by, row.group][point_key(row)] = count

    def group(name: str, row: Any) -> Group:
        answers = {label: getattr(row, position) for position, label in POSITION_NAMES.items()}
        return Group(name, row.people, answers, row.comments)

    groups = defaultdict(list)
    own_columns = {tables.run.closed[one].group for one in tables.run.topics[topic].closed}
    # The two sets of figures would differ by a group's few senders of form letters.
    if with_campaigns or not wording.publish:
        for row in rows_on(counts.positions_by_group, topic):
            if row.with_campaigns == with_campaigns and row.grouped_by not in own_columns:
                own = replace(group(row.group, row), points=points[row.grouped_by, row.group])
                groups[row.grouped_by].append(own)
    everyone, independent = rows_on(counts.positions, topic)
    whole = group("All", everyone) if with_campaigns else group("Without campaigns", independent)
    sides = {label: position for position, label in POSITION_NAMES.items()}
    return Tally("Positions", "positions", whole, _listed(groups, tables.run, wording), sides)


def closed_tally(tables: MapTables, question: str, wording: Wording) -> Tally:
    own, asked = voters_only(tables, [question], wording), tables.run.closed[question]
    is_explained = any(topic.follows == question for topic in tables.run.topics.values())
    is_about_them = asked.group is not None or describes_respondent(question)
    describes_people = is_about_them and not asked.positions and not is_explained
    whole, by_group = (
        rows[rows["question"] == question] for rows in (own.closed, own.closed_by_group)
    )
    counts = dict(zip(whole["answer"], whole["respondents"].tolist(), strict=True))
    # An answer that takes no side may tell who its few people are, as a ward or an age does.
    rare = _rare(counts) if wording.publish and not asked.positions else []
    labels = {
        answer: wording.label(question, answer, is_rare=0 < count < MIN_PUBLISHED_GROUP)
        for answer, count in counts.items()
        if not (describes_people and answer in rare)
    }

    def group(name: str, rows: pd.DataFrame, hidden: list[str]) -> Group:
        figures = dict(zip(rows["answer"], rows["respondents"].tolist(), strict=True))
        answers = {labels[one]: count for one, count in figures.items() if one not in hidden}
        if hidden and asked.kind != "boxes":
            answers[RARER_ANSWERS] = sum(figures[one] for one in hidden)
        return Group(name, int(rows["base"].max()), answers)

    groups = defaultdict(list)
    for _, rows in by_group.groupby(["grouped_by", "group"], sort=False):
        groups[rows["grouped_by"].iloc[0]].append(group(rows["group"].iloc[0], rows, rare))
    return Tally(
        title=wording.heading(asked.title),
        kind=asked.kind,
        everyone=group("All", whole, rare if describes_people else []),
        groups=_listed(groups, tables.run, wording),
        sides={labels[one]: side for one, side in asked.positions.items() if one in labels},
        grid=wording.heading(asked.grid or ""),
        column=asked.group,
        describes_people=describes_people,
    )


def _rare(counts: dict[str, int]) -> list[str]:
    """Return the answers of too few people, and as many more as hide them in their sum."""
    rare, people = [], 0
    for answer in sorted(filter(counts.get, counts), key=counts.__getitem__):
        if counts[answer] < MIN_PUBLISHED_GROUP or 0 < people < MIN_PUBLISHED_GROUP:
            rare.append(answer)
            people += counts[answer]
    return rare


def _listed(groups: dict[str, list[Group]], run: Run, wording: Wording) -> dict[str, list[Group]]:
    listed = {}
    for column, own in groups.items():
        named = {group.name: group for group in own}
        names = ordered_groups(pd.Series(list(named)), column, run)
        listed[column] = [
            replace(named[name], name=wording.label(column, name))
            for name in sorted(names, key=SMALLER_GROUPS.__eq__)
        ]
    return listed
