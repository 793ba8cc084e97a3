"""The group step: the points that each topic's sentences make."""

from typing import Any, NamedTuple

import pandas as pd

from argsift.map_tables import MapTables
from argsift.mapping.key_points import for_topic
from argsift.mapping.points import find_points
from argsift.mapping.questions import Question
from argsift.models.protocol import Model


class Grouped(NamedTuple):
    clusters: pd.DataFrame  # `CLUSTER_COLUMNS`, but for the counts
    sentences: pd.DataFrame  # with `cluster`, `centrality` and the lists of other points
    facts: dict[str, dict[str, Any]]  # for each topic's entry in run.json


def group(
    questions: dict[str, Question],
    sentences: pd.DataFrame,
    model: Model,
    threshold: float | None = None,
    key_points: pd.DataFrame | None = None,
    earlier: MapTables | None = None,
) -> Grouped:
    """Group judged sentences. Points keep the numbers that they had in an `earlier` map."""
    threshold = model.manifest.cluster_threshold if threshold is None else threshold
    parts, clusters, first_number = [], [], 1
    for topic, question in questions.items():
        rows = sentences[sentences["topic"] == topic]
        listed = None if key_points is None else for_topic(key_points, topic)
        points = find_points(question.text, rows, model, threshold, listed)
        level = points.levels[points.main]
        further = ["; ".join(str(first_number + at) for at in own) for own in points.further]
        rows["cluster"] = (level.membership + first_number).astype("Int64")
        rows["further_clusters"] = pd.Series(further, points.further.index, str).replace("", None)
        parts.append(rows.assign(centrality=points.centrality))
        clusters.append(level.points.assign(topic=topic, cluster=level.points.index + first_number))
        first_number += len(level.points)
    facts = {topic: {"threshold": threshold} for topic in questions}
    return Grouped(pd.concat(clusters, ignore_index=True), pd.concat(parts).sort_index(), facts)
