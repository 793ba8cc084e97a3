"""What an export says, worked out once from a map's tables for both kinds of file.

For a copy to publish, nothing here holds an id, a file name or unmasked text.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from argsift.maps.run import Estimate
from argsift.maps.tables import AND_RELATED, MapTables, memberships, position_counts
from argsift.outputs.export.quotes import Quote, Wording, best_first, choose_quotes
from argsift.outputs.page_data import spreadsheet_rows
from argsift.outputs.remarks import (
    Statement,
    about_map,
    about_question,
    headline,
    other_claim,
    person_noun,
    plural,
)
from argsift.stances import STANCES
from argsift.text.answer_order import is_small_base, natural_order

MAX_GROUPS = 200  # per column
MIN_PUBLISHED_GROUP = 5  # people; a smaller group's label may be someone's name or id
SMALLER_GROUPS = "(smaller groups)"


@dataclass(frozen=True)
class Point:
    """A fine point, or a broad one with its `parts`. A broad point has no number."""

    number: int | None
    name: str
    stance: str
    comments: frozenset[int]
    people: int
    in_own_words: frozenset[int]  # the comments that make it outside a form letter's text
    candidate: bool = False
    key_phrases: str = ""
    quotes: tuple[Quote, ...] = ()
    has_pins: bool = False
    parts: tuple["Point", ...] = ()
    parent_name: str = ""  # also where it is the only part, and so stands alone

    @property
    def without_campaigns(self) -> int:
        return len(self.in_own_words)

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
    comments: frozenset[int]
    people: int
    positions: dict[str, int]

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
    statements: list[Statement]
    everyone: Group
    outside_campaigns: Group
    in_own_words: frozenset[int]  # the comments that are more than a form letter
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
    statements: list[Statement]
    questions: list[QuestionFindings]


def gather_findings(tables: MapTables, publish: bool) -> Findings:
    wording = Wording(publish, many_sources=tables.sentences["source"].nunique() > 1)
    hidden = tables.clusters.loc[tables.clusters["hidden"], "cluster"]
    in_hidden = tables.sentences.loc[tables.sentences["cluster"].isin(hidden), "sentence"]
    tables = tables.shown()
    comments = tables.positions.copy()
    for column in tables.run.groups:
        comments[column] = _group_labels(comments, column, wording)
    sentences = tables.sentences.assign(
        person=tables.sentences["comment"].map(comments.set_index("comment")["person"]),
        spreadsheet_row=spreadsheet_rows(tables.sentences, tables.run),
    )
    # A pin goes out of sight with the point that it was in.
    sentences["pinned"] &= sentences["cluster"].notna() | ~sentences["sentence"].isin(in_hidden)
    return Findings(
        publish=publish,
        noun=tables.run.noun,
        person_noun=person_noun(tables),
        scope=_scope(tables),
        group_headers={key: wording.whole(name) for key, name in tables.run.groups.items()},
        statements=_worded(about_map(tables), wording),
        questions=[
            _question(
                tables,
                topic,
                comments[comments["topic"] == topic],
                sentences[sentences["topic"] == topic],
                wording,
            )
            for topic in tables.run.topics
        ],
    )


def _scope(tables: MapTables) -> str:
    counts, noun, who = tables.run.counts, tables.run.noun, person_noun(tables)
    scope = plural(counts.comments, noun)
    if who != noun:
        scope += f" from {plural(counts.people, who)}"
    scope += f", on {plural(len(tables.run.topics), 'question')}."
    if len(tables.skipped):
        scope += f" Left out as blank, unreadable or excluded: {len(tables.skipped):,}."
    if tables.run.search is not None:
        scope += f" These come from a search. {tables.run.search.summary}"
    return scope


def _worded(statements: list[Statement], wording: Wording) -> list[Statement]:
    return [one._replace(text=wording.whole(one.text)) for one in statements]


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


def _question(
    tables: MapTables, topic: str, comments: pd.DataFrame, sentences: pd.DataFrame, wording: Wording
) -> QuestionFindings:
    clusters = tables.clusters[tables.clusters["topic"] == topic]
    other_pins = sentences[sentences["pinned"] & sentences["cluster"].isna()]
    independent = comments[comments["campaign"].isna()]
    check = tables.run.checked_on(topic)
    return QuestionFindings(
        topic=topic,
        title=wording.whole(topic),
        claim=wording.whole(other_claim(topic, tables.run.topics[topic]) or ""),
        sides=tables.run.topics[topic].sides,
        headline=headline(tables, topic),
        statements=_worded(about_question(tables, topic), wording),
        everyone=_group("All", comments),
        outside_campaigns=_group("Without campaigns", independent),
        in_own_words=frozenset(sentences.loc[~sentences["form_text"], "comment"]),
        checked_shares=check.shares if check else None,
        points=_points(clusters, sentences, wording),
        other_pins=[wording.quote(sentence) for sentence in other_pins.itertuples()],
        groups={column: _groups(comments, column) for column in tables.run.groups},
        groups_outside_campaigns={one: _groups(independent, one) for one in tables.run.groups},
        campaigns=_campaigns(comments, sentences, wording),
    )


def _group(name: str, comments: pd.DataFrame) -> Group:
    people = comments["person"].nunique()
    return Group(name, frozenset(comments["comment"]), people, position_counts(comments))


def in_report_order(names: list[str]) -> list[str]:
    ordered = natural_order(name for name in names if name != SMALLER_GROUPS)
    return [*ordered, SMALLER_GROUPS] if SMALLER_GROUPS in names else ordered


def _groups(comments: pd.DataFrame, column: str) -> list[Group]:
    by_name = dict(iter(comments.groupby(column)))
    return [_group(name, by_name[name]) for name in in_report_order(list(by_name))]


def _points(clusters: pd.DataFrame, sentences: pd.DataFrame, wording: Wording) -> list[Point]:
    under = memberships(sentences)["cluster"]
    members: dict[int, list[Any]] = defaultdict(list)
    for sentence in best_first(sentences.loc[under.index].assign(point=under.array)).itertuples():
        members[sentence.point].append(sentence)

    points = []
    by_parent = defaultdict(list)
    for cluster in clusters.itertuples():
        if pd.isna(cluster.parent):
            points.append(_fine_point(cluster, members[cluster.cluster], wording))
        else:
            by_parent[cluster.parent, cluster.stance].append(cluster)
    for children in by_parent.values():
        parts = [_fine_point(child, members[child.cluster], wording) for child in children]
        if len(parts) == 1:
            points += parts
            continue
        parts.sort(key=_rank)
        sentences_under = [one for child in children for one in members[child.cluster]]
        broad = Point(
            number=None,
            name=parts[0].parent_name or parts[0].name,
            stance=parts[0].stance,
            candidate=all(part.candidate for part in parts),
            has_pins=any(part.has_pins for part in parts),
            parts=tuple(parts),
            **_counts(sentences_under),
        )
        points.append(broad)
    return sorted(points, key=_rank)


def _fine_point(cluster: Any, members: list[Any], wording: Wording) -> Point:
    # Key phrases are cut from their context, so a piece of an address would escape the mask.
    has_phrases = pd.notna(cluster.key_phrases) and not wording.publish
    return Point(
        number=int(cluster.cluster),
        name=wording.excerpt(cluster.name),
        stance=cluster.stance,
        candidate=bool(cluster.candidate),
        parent_name=wording.excerpt(cluster.parent_name) if pd.notna(cluster.parent_name) else "",
        key_phrases=wording.whole(cluster.key_phrases) if has_phrases else "",
        quotes=tuple(map(wording.quote, choose_quotes(members, cluster.name))),
        has_pins=any(sentence.pinned for sentence in members),
        **_counts(members),
    )


def _counts(members: list[Any]) -> dict[str, Any]:
    return {
        "comments": frozenset(sentence.comment for sentence in members),
        "people": len({sentence.person for sentence in members}),
        "in_own_words": frozenset(one.comment for one in members if not one.form_text),
    }


def _rank(point: Point) -> tuple[int, bool, int]:
    return STANCES.index(point.stance), point.candidate, -len(point.comments)


def _campaigns(comments: pd.DataFrame, sentences: pd.DataFrame, wording: Wording) -> list[Campaign]:
    campaign_of = sentences["comment"].map(comments.set_index("comment")["campaign"])
    by_campaign = dict(iter(sentences.groupby(campaign_of)))
    campaigns = []
    for number, copies in comments.groupby("campaign"):
        own = by_campaign[number]
        letters = own[own["form_text"]].groupby("comment")["text"].agg(" ".join)
        campaigns.append(
            Campaign(
                number=int(number),
                copies=len(copies),
                with_additions=own.loc[~own["form_text"], "comment"].nunique(),
                position=copies["position"].mode().iloc[0],
                letter=wording.excerpt(letters.mode().iloc[0]) if len(letters) else "",
            )
        )
    return sorted(campaigns, key=lambda campaign: -campaign.copies)
