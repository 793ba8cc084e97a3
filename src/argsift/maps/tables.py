"""A map's tables. Every output is derived from these."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import pandas as pd

from argsift.maps.counts import Counts
from argsift.maps.point_lists import as_list, from_list, memberships, numbers_in
from argsift.maps.run import Run
from argsift.surveys.reading import CLOSED_ANSWER_COLUMNS, RESPONDENT_COLUMNS

# The columns of the tables, as docs/map.md describes them. Further groups follow as `group_2`...
SENTENCE_COLUMNS = {
    "source": "str",
    "row": "Int64",
    "id": "str",
    "start": "int64",
    "end": "int64",
    "text": "str",
    "topic": "str",
    "stance": "str",
    "confidence": "float64",
    "cluster": "Int64",
    "group": "str",
    "cut": "bool",
    "further_clusters": "str",  # points that it is near, and not counted under
    "comment": "int64",
    "also_clusters": "str",  # points that it is counted under, beside `cluster`
    "match_scores": "str",  # how probable `cluster` is, and then each of `also_clusters`
    "centrality": "float64",  # the probability that it makes its own point
    "unsure": "bool",
    "form_text": "bool",  # part of a campaign's shared letter
    "sentence": "int64",  # its number, which stays when other rows are left out
    "pinned": "bool",  # a person chose it as a quote for the report
    "edited": "bool",  # a person set its side or its points
    "typical": "bool",  # a sure match, which a report may show as a quote of its point
    "answer_kind": "str",  # text, nothing, dont_know or no_comment
}
POSITION_COLUMNS = {
    "source": "str",
    "row": "Int64",
    "id": "str",
    "topic": "str",
    "position": "str",
    "confidence": "float64",
    "campaign": "Int64",
    "comment": "int64",
    "person": "int64",  # the same for all comments under one id
    "group": "str",
    "decided_by": "str",  # model, language model, closed answer, label or edit
    "text_position": "str",  # the model's reading of the text alone
    "closed_answer": "str",  # as a position
    "label": "str",
    "language": "str",
    "start": "int64",  # of `text` in its cell or document
    "text": "str",
    "model_position": "str",  # before any review; null where a position came with the input
    "answer_kind": "str",
    "personal_spans": "str",  # where values of the left-out name and contact columns occur
    "key": "str",  # names the comment in every run
}
CLUSTER_COLUMNS = {
    "cluster": "int64",
    "topic": "str",
    "stance": "str",
    "name": "str",
    "key_phrases": "str",
    "comments": "int64",
    "sentences": "int64",
    "share": "float64",
    "people": "int64",
    "comments_without_campaigns": "int64",
    "parent": "Int64",  # the broad point that it is nested under
    "parent_name": "str",
    "candidate": "bool",  # proposed for the text that a given or kept frame leaves out
    "hidden": "bool",  # a person left it out of the report
    "edited": "bool",  # a person made, named or merged it
    "description": "str",
}
_DEFAULTS = {"bool": False, "int64": 0}


@dataclass(frozen=True)
class MapTables:
    sentences: pd.DataFrame = field(repr=False)
    clusters: pd.DataFrame
    skipped: pd.DataFrame = field(repr=False)
    run: Run = field(repr=False)
    positions: pd.DataFrame = field(repr=False)
    texts: pd.DataFrame = field(repr=False)  # what `start` and `end` refer to
    cells: pd.DataFrame = field(repr=False)  # the input's own columns, after `CELL_KEYS`
    # With closed questions: each row that answers anything, and each answer or tick.
    respondents: pd.DataFrame = field(
        repr=False, default_factory=lambda: _empty(RESPONDENT_COLUMNS)
    )
    closed_answers: pd.DataFrame = field(
        repr=False, default_factory=lambda: _empty(CLOSED_ANSWER_COLUMNS)
    )

    @cached_property
    def counts(self) -> Counts:
        closed = self.respondents, self.closed_answers
        return Counts(self.sentences, self.positions, self.clusters, *closed, self.run)

    @property
    def closed(self) -> pd.DataFrame:
        return self.counts.closed

    @property
    def closed_by_group(self) -> pd.DataFrame:
        return self.counts.closed_by_group

    def recounted(self) -> Self:
        """With every count made again from `sentences` and `positions`, which may be edited."""
        sentences = _rows(self.sentences, self.sentences["comment"].isin(self.positions["comment"]))
        positions = _rows(self.positions, self.positions["comment"].isin(sentences["comment"]))
        sentences = _only_under(sentences, self.clusters["cluster"])
        counts = replace(self.counts, sentences=sentences, comments=positions)
        return replace(
            self,
            sentences=sentences,
            positions=positions,
            clusters=counts.counted_clusters(),
            run=self.run.replace(counts=counts.totals(skipped=len(self.skipped))),
        )

    def shown(self) -> Self:
        """Without the hidden points, as a report shows the map."""
        if not self.clusters["hidden"].any():
            return self
        return replace(self, clusters=self.clusters[~self.clusters["hidden"]]).recounted()


def shaped(rows: pd.DataFrame, columns: dict[str, str]) -> pd.DataFrame:
    """Exactly `columns`, and any further groups. Those that `rows` lacks are empty."""
    absent: dict[str, Any] = {
        name: _DEFAULTS.get(kind) for name, kind in columns.items() if name not in rows
    }
    if "sentence" in absent:
        absent["sentence"] = range(len(rows))
    further_groups = [name for name in rows if name.startswith("group_")]
    return rows.assign(**absent)[[*columns, *further_groups]].astype(columns)


def _empty(columns: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(columns=list(columns)).astype(columns)


def _rows(table: pd.DataFrame, kept: pd.Series) -> pd.DataFrame:
    return (table if kept.all() else table[kept]).reset_index(drop=True)


def _only_under(sentences: pd.DataFrame, points: pd.Series) -> pd.DataFrame:
    """Sentences forget every other point. One that loses its own moves up a further one."""
    sentences = sentences.copy(deep=False)
    listed = set(points)
    near = numbers_in(sentences["further_clusters"])
    if len(stale := near.index[~near.isin(points)].unique()):
        sentences.loc[stale, "further_clusters"] = [
            as_list([point for point in from_list(cell) if point in listed])
            for cell in sentences.loc[stale, "further_clusters"]
        ]
    under = memberships(sentences)["cluster"]
    if len(stale := under.index[~under.isin(points)].unique()):
        rows = sentences.loc[stale]
        kept = [
            [point for point in [main, *from_list(also)] if point in listed]
            for main, also in zip(rows["cluster"], rows["also_clusters"], strict=True)
        ]
        sentences.loc[stale, "cluster"] = pd.array([(own or [None])[0] for own in kept], "Int64")
        sentences.loc[stale, "also_clusters"] = [as_list(own[1:]) for own in kept]
        sentences.loc[stale, "match_scores"] = None
    return sentences
