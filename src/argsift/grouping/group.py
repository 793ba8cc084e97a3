"""The group step: the points that each topic's sentences make."""

import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from argsift.grouping.broad_points import broad_names
from argsift.grouping.code_matching import place_in_codes
from argsift.grouping.frame_file import for_topic
from argsift.grouping.key_phrases import key_phrases
from argsift.grouping.numbering import lasting_numbers
from argsift.grouping.points import place_in_points
from argsift.grouping.statements import NO_POINT, Placement, Statements, statements_of
from argsift.maps.tables import MapTables
from argsift.models.protocol import Model
from argsift.stances import NONE, STANCES
from argsift.surveys.questions import Question
from argsift.text.languages import ENGLISH
from argsift.text.words import says_something


class Grouped(NamedTuple):
    clusters: pd.DataFrame  # `CLUSTER_COLUMNS`, but for the counts
    sentences: pd.DataFrame  # with `cluster`, `centrality` and the lists of other points
    facts: dict[str, dict[str, Any]]  # for each topic's entry in run.json
    highest_cluster: int
    highest_parent: int


class _Topic(NamedTuple):
    points: pd.DataFrame  # in the order shown, and indexed as in `placement`
    placement: Placement
    of_sentence: pd.Series
    facts: dict[str, Any]


def group(
    questions: dict[str, Question],
    sentences: pd.DataFrame,
    model: Model,
    threshold: float | None = None,
    key_points: pd.DataFrame | None = None,
    earlier: MapTables | None = None,
) -> Grouped:
    """Group judged sentences. Points keep the numbers that they had in an `earlier` map."""
    by_topic = sentences.groupby("topic").indices
    topics, first_number = {}, 1
    for topic, question in questions.items():
        frame = None if key_points is None else for_topic(key_points, topic)
        rows = sentences.iloc[by_topic.get(topic, [])]
        found = topics[topic] = _group_topic(question, rows, model, threshold, frame)
        found.points["topic"] = topic
        found.points["cluster"] = first_number + np.arange(len(found.points))
        first_number += len(found.points)

    clusters = pd.concat([found.points for found in topics.values()], ignore_index=True)
    broad = clusters.groupby(["topic", "stance", "candidate", "parent_name"], sort=False)
    clusters["parent"] = (broad.ngroup() + 1).astype("Int64")
    provisional = sentences.assign(cluster=pd.concat(map(_own_points, topics.values())))
    numbered = lasting_numbers(clusters, provisional, earlier, "cluster")
    parents = lasting_numbers(clusters, provisional, earlier, "parent")
    clusters["cluster"] = clusters["cluster"].map(numbered.numbers)
    clusters["parent"] = clusters["parent"].map(parents.numbers)
    columns = pd.concat(_sentence_columns(found, numbered.numbers) for found in topics.values())
    return Grouped(
        clusters.drop(columns="is_code"),
        sentences.assign(**columns.reindex(sentences.index)),
        {topic: found.facts for topic, found in topics.items()},
        numbered.highest,
        parents.highest,
    )


def _group_topic(
    question: Question,
    sentences: pd.DataFrame,
    model: Model,
    threshold: float | None,
    frame: pd.DataFrame | None,
) -> _Topic:
    texts = list(zip(sentences["text"], sentences["language"], strict=True))
    has_content = {text: says_something(*text) for text in set(texts)}
    rows = sentences.assign(says_something=np.array([has_content[text] for text in texts], bool))
    if not question.sides:
        rows["stance"] = NONE
    comment_count = rows["comment"].nunique()
    answered = rows["comment"][rows["says_something"]].nunique()
    # An English encoder would group other languages by language.
    rows = rows[(rows["language"] == ENGLISH) | question.multilingual]
    if frame is None:
        rows = rows[rows["says_something"] & ((rows["stance"] != NONE) | (not question.sides))]
        statements = statements_of(question, rows, model)
        everything = np.arange(len(statements.table))
        placement = place_in_points(statements, everything, threshold, comment_count)
    else:
        statements = statements_of(question, rows, model)
        placement = place_in_codes(statements, frame, threshold, comment_count)
    facts = {
        "threshold": placement.threshold,
        "comments_saying_nothing": comment_count - answered,
    }
    points = _described(statements, placement, has_codes=frame is not None)
    return _Topic(points, placement, statements.of_sentence, facts)


def _described(statements: Statements, placement: Placement, has_codes: bool) -> pd.DataFrame:
    """With key phrases and broad points; codes before candidates, pro first, the largest first."""
    points, own = placement.points.copy(), placement.counted[:, 0]
    rows, places = np.nonzero(placement.counted != NO_POINT)
    counted = placement.counted[rows, places]
    comments = pd.Series(statements.comment_counts(rows, counted))
    points["comments"] = comments.reindex(points.index, fill_value=0)
    weights = statements.table["sentences"].to_numpy(float)[rows]
    points["sentences"] = np.bincount(counted, weights, len(points))
    points["key_phrases"] = ["; ".join(one) for one in key_phrases(statements, own, len(points))]
    points["is_code"] = ~points["candidate"].astype(bool) & has_codes
    if has_codes:
        points = points[~points["optional"].astype(bool) | (points["comments"] > 0)]
    points = points.assign(side=points["stance"].map(STANCES.index)).sort_values(
        ["candidate", "side", "comments", "sentences", "name"],
        ascending=[True, True, False, False, True],
    )
    found = points[~points["is_code"]]
    points.loc[found.index, "parent_name"] = broad_names(statements, own, found)
    return points[["stance", "name", "key_phrases", "parent_name", "candidate", "is_code"]].copy()


def _own_points(topic: _Topic) -> pd.Series:
    own = pd.Series(topic.placement.counted[topic.of_sentence, 0], topic.of_sentence.index)
    return own.map(topic.points["cluster"]).astype("Int64")


def _sentence_columns(topic: _Topic, lasting: pd.Series) -> pd.DataFrame:
    numbers, placement = topic.points["cluster"].map(lasting).to_dict(), topic.placement

    def listed(points: np.ndarray) -> list[str | None]:
        lists = ([numbers[point] for point in row if point in numbers] for row in points.tolist())
        return ["; ".join(map(str, own)) or None for own in lists]

    scores = (
        [f"{score:.3f}" for score in row if not math.isnan(score)]
        for row in placement.scores.tolist()
    )
    by_statement = pd.DataFrame(
        {
            "cluster": pd.array([numbers.get(point) for point in placement.counted[:, 0]], "Int64"),
            "also_clusters": pd.array(listed(placement.counted[:, 1:]), "str"),
            "further_clusters": pd.array(listed(placement.further), "str"),
            "match_scores": pd.array(["; ".join(own) or None for own in scores], "str"),
            "centrality": placement.centrality.round(4),
        }
    )
    return by_statement.iloc[topic.of_sentence].set_axis(topic.of_sentence.index)
