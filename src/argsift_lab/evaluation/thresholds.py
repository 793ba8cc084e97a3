"""Tuning a similarity threshold on dev topics, and applying it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from argsift_lab.evaluation.linkage import Dendrogram, overlapping
from argsift_lab.evaluation.metrics import pair_f_scores
from argsift_lab.evaluation.options import Tuning
from argsift_lab.evaluation.other_clusterings import dbscan, kmeans

PAIRS, CLUSTERED, OVERLAPPING = "pairs", "clustered", "overlapping"
MODES = (PAIRS, CLUSTERED, OVERLAPPING)
ALTERNATIVES = {"kmeans": kmeans, "dbscan": dbscan}


class ScoredTopic:
    """All pairs of one topic's sentences, some of them labelled."""

    def __init__(self, pairs: pd.DataFrame) -> None:
        codes, self.sentences = pd.factorize(pairs[["sentence_1", "sentence_2"]].to_numpy().ravel())
        first, second, scores = codes[::2], codes[1::2], pairs["prediction"].to_numpy(float)
        self._similarities = np.eye(len(self.sentences))
        self._similarities[np.minimum(first, second), np.maximum(first, second)] = scores
        self._similarities += np.triu(self._similarities, 1).T
        self.dendrogram = Dendrogram(self._similarities)
        labelled = pairs["similar"].notna().to_numpy()
        self._first, self._second = first[labelled], second[labelled]
        self._scores, self.similar = scores[labelled], pairs["similar"][labelled].to_numpy(bool)

    def memberships(self, mode: str, threshold: float) -> np.ndarray:
        """Whether each sentence is in each cluster."""
        if mode in ALTERNATIVES:
            clusters = ALTERNATIVES[mode](self._similarities, threshold)
        else:
            clusters = self.dendrogram.cut(threshold)
        if mode == OVERLAPPING:
            return overlapping(self._similarities, clusters, threshold)
        return clusters[:, None] == np.unique(clusters)

    def predicted(self, mode: str, threshold: float) -> np.ndarray:
        """Whether each labelled pair counts as similar."""
        if mode == PAIRS:
            return self._scores > threshold
        members = self.memberships(mode, threshold)
        return (members[self._first] & members[self._second]).any(axis=1)

    def f_mean(self, mode: str, threshold: float) -> float:
        return pair_f_scores(self.similar, self.predicted(mode, threshold))["f_mean"]


def tune_fold(fold: pd.DataFrame, tuning: Tuning, modes: Sequence[str] = MODES) -> pd.DataFrame:
    """The dev F-mean at each `mode` and `threshold`, with the `chosen` one marked."""
    topics = [ScoredTopic(rows) for _, rows in fold[fold["role"] == "dev"].groupby("topic")]
    curves = []
    for mode in modes:
        scores = [np.mean([topic.f_mean(mode, at) for topic in topics]) for at in tuning.thresholds]
        curve = pd.DataFrame({"mode": mode, "threshold": tuning.thresholds, "f_mean": scores})
        curves.append(curve.assign(chosen=curve["threshold"] == best_threshold(scores, tuning)))
    return pd.concat(curves)


def best_threshold(scores: list[float] | list[np.floating], tuning: Tuning) -> float:
    """The peak, the lowest of equals, after averaging over thresholds within `smoothing`."""
    thresholds = np.array(tuning.thresholds)
    near = np.abs(thresholds[:, None] - thresholds) <= tuning.smoothing + 1e-9
    smoothed = near @ np.array(scores) / near.sum(axis=1)
    # Rounded, so that floating-point noise breaks no tie.
    return float(thresholds[smoothed.round(12).argmax()])


def cluster_fold(fold: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """The `cluster` of each `sentence` of each test `topic`."""
    parts = []
    for name, rows in fold[fold["role"] == "test"].groupby("topic"):
        topic = ScoredTopic(rows)
        clusters = topic.dendrogram.cut(threshold)
        parts.append(
            pd.DataFrame({"topic": name, "sentence": topic.sentences, "cluster": clusters})
        )
    return pd.concat(parts)
