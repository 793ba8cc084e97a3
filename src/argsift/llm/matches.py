"""A second look at the quotes that a report will show, and at the matches most in doubt."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from argsift.grouping.group import Grouped
from argsift.llm.asking import NAME_BYTES, QUOTE_BYTES, Asker, excerpt
from argsift.llm.summary import POINTS_SUMMARISED
from argsift.llm.tasks import CHECK_MATCH
from argsift.maps.point_lists import as_list, from_list
from argsift.maps.quote_order import quote_rank
from argsift.surveys.placeholders import TEXT
from argsift.surveys.questions import Question

SHOWN_QUOTES = 3  # of a point; a report shows two, and passes over one that repeats its name
KEYS = ["cluster", "text"]


def rechecked(
    asker: Asker, grouped: Grouped, questions: dict[str, Question], kept: Iterable[pd.DataFrame]
) -> Grouped:
    """Take sentences out of the points that the model finds they do not make. It adds none.

    Their points are among the new clusters or in the `kept` frames.
    """
    if asker.use.failed_trial:
        return grouped
    sentences = grouped.sentences
    names = pd.concat([grouped.clusters, *kept]).set_index("cluster")["name"]
    members = sentences[sentences["answer_kind"] == TEXT].dropna(subset="cluster")
    members = members.assign(
        rank=quote_rank(members),
        name=members["cluster"].map(names),
        question=members["topic"].map(lambda topic: questions[topic].text),
    )
    members = members.sort_values(["rank", "text"], ascending=[False, True]).drop_duplicates(KEYS)
    may_be_sent = asker.withheld.allows(members["text"]) & asker.withheld.allows(members["name"])
    members = members[may_be_sent]
    members["fits"] = pd.Series(pd.NA, members.index, "boolean")
    for_summaries = min(POINTS_SUMMARISED * len(questions), asker.texts_left // 2)

    def check(rows: pd.DataFrame) -> None:
        rows = rows[rows["fits"].isna()].head(asker.texts_left - for_summaries)
        members.loc[rows.index, "fits"] = _fit(asker, rows)

    check(_shown(members))
    # Most of the surest quotes do fit. A model that denies it is not to be believed on the rest.
    if (~members["fits"]).sum() > members["fits"].sum():
        return grouped
    check(_shown(members[members["fits"].fillna(True)]))
    check(members[~members["typical"]].sort_values(["centrality", "text"]))

    rejected = pd.MultiIndex.from_frame(members.loc[~members["fits"].fillna(True), KEYS])
    asker.count(matches_checked=members["fits"].count(), matches_removed=len(rejected))
    is_rejected = pd.MultiIndex.from_frame(sentences[KEYS]).isin(rejected)
    return grouped._replace(sentences=_without_own_point(sentences, is_rejected))


def _shown(members: pd.DataFrame) -> pd.DataFrame:
    """Every point's first quote comes before any point's second."""
    places = members.groupby("cluster").cumcount()
    return members.loc[places[places < SHOWN_QUOTES].sort_values(kind="stable").index]


def _fit(asker: Asker, rows: pd.DataFrame) -> pd.Series:
    requests = [
        {
            "question": question,
            "point": excerpt(name, NAME_BYTES),
            "quote": excerpt(text, QUOTE_BYTES),
        }
        for question, name, text in rows[["question", "name", "text"]].to_numpy()
    ]
    replies = asker.ask(CHECK_MATCH, requests, len(requests))
    return pd.Series([reply and reply.makes_the_point for reply in replies], rows.index, "boolean")


def _without_own_point(sentences: pd.DataFrame, is_rejected: np.ndarray) -> pd.DataFrame:
    """A further point that a sentence makes becomes its own."""
    sentences = sentences.copy()
    for row in sentences.index[is_rejected]:
        also = from_list(sentences["also_clusters"][row])
        scores = sentences["match_scores"][row].split("; ")[1:]
        sentences.loc[row, "cluster"] = also[0] if also else pd.NA
        sentences.loc[row, "centrality"] = float(scores[0]) if also else np.nan
        sentences.loc[row, "also_clusters"] = as_list(also[1:])
        sentences.loc[row, "match_scores"] = "; ".join(scores) or None
        sentences.loc[row, "typical"] = False
    return sentences
