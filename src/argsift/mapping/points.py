"""Grouping one topic's arguments into ranked, named points."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from argsift.clustering.overlap import further_clusters
from argsift.clustering.vectors import cluster_vectors, mean_vectors
from argsift.mapping.naming import Namer
from argsift.models.model import distinct_sentences
from argsift.models.protocol import Model
from argsift.stances import CON, NONE, PRO

LEVEL_OFFSETS = (0.2, 0.1, 0.0, -0.08, -0.16)  # from the finest points to the coarsest
MIN_ARGUMENTS = 2
FURTHER_MARGIN = 0.1  # At the threshold itself, most arguments are faintly near some other point.
ARGUMENTS_AT_A_TIME = 1_000
POINT_COLUMNS = ["stance", "name", "key_phrases", "comments", "sentences"]


@dataclass(frozen=True)
class Level:
    """The points at one threshold, pro before con and the largest first."""

    points: pd.DataFrame
    membership: pd.Series  # a point's position, for the sentences that are in one
    clusters: pd.Index  # the cluster at each position


@dataclass(frozen=True)
class TopicPoints:
    levels: list[Level]
    main: int
    centrality: pd.Series  # for each argument, which orders a point's quotes
    further: pd.Series  # for each argument in a main-level point, the positions of its others


def find_points(
    topic: str,
    sentences: pd.DataFrame,
    model: Model,
    threshold: float,
    key_points: pd.DataFrame | None = None,
) -> TopicPoints:
    """`sentences` has `text`, `stance`, `confidence` and `comment`."""
    rows = sentences[sentences["stance"] != NONE]
    if rows.empty:
        names = (
            _listed(key_points)
            if key_points is not None
            else pd.DataFrame(columns=["stance", "name"])
        )
        level = _rank(rows, np.zeros(0, int), names, {})
        return TopicPoints([level], 0, pd.Series(dtype=float), pd.Series(dtype=object))
    codes, _ = distinct_sentences(list(rows["text"]))
    arguments = rows.assign(code=codes).sort_values(["code", "text"]).drop_duplicates("code")
    vectors = model.vectors(topic, list(arguments["text"]))
    namer = Namer(topic, arguments, vectors)

    if key_points is not None:
        names = _listed(key_points)
        scores = vectors @ model.vectors(topic, list(names["name"])).T
        scores[arguments["stance"].to_numpy()[:, None] != names["stance"].to_numpy()] = -np.inf
        matches = np.where(scores.max(axis=1) > threshold, scores.argmax(axis=1), len(names))
        level = _rank(rows, matches[codes], names, dict(enumerate(namer.key_phrases(matches))))
        centrality = pd.Series(scores.max(axis=1)[codes], index=rows.index)
        further = further_clusters(scores, matches, threshold + FURTHER_MARGIN)
        return TopicPoints([level], 0, centrality, _positions(level, further[codes], rows.index))

    clusterings = _cluster_each_side(arguments["stance"], vectors, threshold)
    levels = []
    for clusters in clusterings:
        named = arguments.iloc[namer.representatives(clusters)].reset_index(drop=True)
        names = named.assign(name=named["text"].str.split().str.join(" "))[["stance", "name"]]
        is_point = np.bincount(clusters[codes]) >= MIN_ARGUMENTS
        phrases = dict(enumerate(namer.key_phrases(clusters)))
        levels.append(_rank(rows, clusters[codes], names[is_point], phrases))
    main = LEVEL_OFFSETS.index(0)
    centrality = pd.Series(namer.centrality(clusterings[main])[codes], rows.index)
    further = _further(levels[main], arguments["stance"], vectors, clusterings[main], threshold)
    return TopicPoints(
        levels, main, centrality, _positions(levels[main], further[codes], rows.index)
    )


def _further(
    level: Level, stances: pd.Series, vectors: np.ndarray, clusters: np.ndarray, threshold: float
) -> np.ndarray:
    """Each argument's further clusters, among those that are points on its own side."""
    means = mean_vectors(vectors, clusters)
    sides = level.points["stance"].set_axis(level.clusters).reindex(range(len(means)))
    signs, own_signs = ((side == PRO) * 1 - (side == CON) for side in (sides, stances))
    parts = []
    for start in range(0, len(vectors), ARGUMENTS_AT_A_TIME):
        part = slice(start, start + ARGUMENTS_AT_A_TIME)
        likeness = vectors[part] @ means.T
        likeness[own_signs.to_numpy()[part, None] != signs.to_numpy()] = -np.inf
        parts.append(further_clusters(likeness, clusters[part], threshold + FURTHER_MARGIN))
    return np.concatenate(parts)


def _positions(level: Level, further: np.ndarray, index: pd.Index) -> pd.Series:
    positions = level.clusters.get_indexer(further.ravel()).reshape(further.shape)
    lists = pd.Series([row[row >= 0].tolist() for row in positions], index)
    return lists[level.membership.index]


def _cluster_each_side(stances: pd.Series, vectors: np.ndarray, threshold: float) -> np.ndarray:
    """A row of cluster numbers a level. A sentence and its negation embed almost alike."""
    clusterings = np.full((len(LEVEL_OFFSETS), len(vectors)), -1)
    for side in (PRO, CON):
        if len(places := np.flatnonzero(stances == side)):
            levels = cluster_vectors(vectors[places], [threshold + step for step in LEVEL_OFFSETS])
            clusterings[:, places] = np.array(levels) + clusterings.max(axis=1, keepdims=True) + 1
    return clusterings


def _listed(key_points: pd.DataFrame) -> pd.DataFrame:
    """A key point with no stance is offered to both sides."""
    sides = [
        key_points[key_points["stance"].isin([side, ""])].assign(stance=side) for side in (PRO, CON)
    ]
    listed = pd.concat(sides).rename(columns={"text": "name"})
    return listed[["stance", "name"]].drop_duplicates(ignore_index=True)


def _rank(
    rows: pd.DataFrame, clusters: np.ndarray, names: pd.DataFrame, phrases: dict[int, list[str]]
) -> Level:
    """`names` is indexed by cluster, and holds the clusters that count as points."""
    comments = rows["comment"].groupby(clusters)
    points = names.assign(
        key_phrases=["; ".join(phrases.get(cluster, [])) for cluster in names.index],
        comments=comments.nunique().reindex(names.index, fill_value=0),
        sentences=comments.size().reindex(names.index, fill_value=0),
    ).sort_values(
        ["stance", "comments", "sentences", "name"], ascending=[False, False, False, True]
    )
    positions = pd.Series(points.index.get_indexer(clusters), index=rows.index)
    table = points[POINT_COLUMNS].reset_index(drop=True)
    return Level(table, positions[positions >= 0], points.index)
