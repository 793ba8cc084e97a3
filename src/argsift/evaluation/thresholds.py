"""Tuning a similarity threshold on dev topics, and applying it."""

import numpy as np
import pandas as pd

from argsift.clustering.linkage import Dendrogram
from argsift.evaluation.metrics import pair_f_scores
from argsift.evaluation.options import Tuning

MODES = ("pairs", "clustered")


class ScoredTopic:
    """All pairs of one topic's sentences, some of them labelled."""

    def __init__(self, pairs: pd.DataFrame) -> None:
        codes, self.sentences = pd.factorize(pairs[["sentence_1", "sentence_2"]].to_numpy().ravel())
        first, second, scores = codes[::2], codes[1::2], pairs["prediction"].to_numpy(float)
        self.dendrogram = Dendrogram.of_pairs(first, second, scores)
        labelled = pairs["similar"].notna().to_numpy()
        self._first, self._second = first[labelled], second[labelled]
        self._scores, self._similar = scores[labelled], pairs["similar"][labelled].to_numpy(bool)

    def f_mean(self, mode: str, threshold: float) -> float:
        if mode == "pairs":
            predicted = self._scores > threshold
        else:
            clusters = self.dendrogram.cut(threshold)
            predicted = clusters[self._first] == clusters[self._second]
        return pair_f_scores(self._similar, predicted)["f_mean"]


def tune_fold(fold: pd.DataFrame, tuning: Tuning) -> pd.DataFrame:
    """The dev F-mean at each `mode` and `threshold`, with the `chosen` one marked."""
    topics = [ScoredTopic(rows) for _, rows in fold[fold["role"] == "dev"].groupby("topic")]
    curves = []
    for mode in MODES:
        scores = [np.mean([topic.f_mean(mode, at) for topic in topics]) for at in tuning.thresholds]
        curve = pd.DataFrame({"mode": mode, "threshold": tuning.thresholds, "f_mean": scores})
        curves.append(curve.assign(chosen=curve["threshold"] == best_threshold(scores, tuning)))
    return pd.concat(curves)


def best_threshold(scores: list[float] | list[np.floating], tuning: Tuning) -> float:
    """The peak, the lowest of equals, after averaging over thresholds within `smoothing`."""
    thresholds = np.array(tuning.thresholds)
    near = np.abs(thresholds[:, None] - thresholds) <= tuning.smoothing + 1e-9
    return float(thresholds[(near @ np.array(scores) / near.sum(axis=1)).round(12).argmax()])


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
