"""Steadying a pair's score by the scores of the sentences nearest to its two."""

import numpy as np
import pandas as pd

NEIGHBOURS_SHARE = 0.3


def blended_with_neighbours(pairs: pd.DataFrame, count: int) -> pd.Series:
    """A new `prediction` for each pair. Each `role` of a `topic` must hold all its pairs."""
    parts = []
    for _, rows in pairs.groupby(["role", "topic"]):
        codes, sentences = pd.factorize(pd.concat([rows["sentence_1"], rows["sentence_2"]]))
        first, second = codes.reshape(2, -1)
        scores = np.zeros((len(sentences), len(sentences)))
        scores[first, second] = scores[second, first] = rows["prediction"]
        parts.append(pd.Series(_blended(scores, count)[first, second], rows.index))
    return pd.concat(parts).reindex(pairs.index)


def _blended(scores: np.ndarray, count: int) -> np.ndarray:
    if not (count := min(count, len(scores) - 1)):
        return scores
    own = np.eye(len(scores), dtype=bool)
    others = np.where(own, -np.inf, scores)
    weights = (1 - NEIGHBOURS_SHARE) * own
    nearest = np.argsort(-others, axis=1, kind="stable")[:, :count]
    np.put_along_axis(weights, nearest, NEIGHBOURS_SHARE / count, axis=1)
    # A sentence is only as like itself as its nearest, or being neighbours would outweigh all else.
    return weights @ np.where(own, others.max(axis=1), scores) @ weights.T
