"""Letting an item belong to further clusters besides its own."""

import numpy as np

MAX_FURTHER = 2
NO_CLUSTER = -1


def further_clusters(likeness: np.ndarray, own: np.ndarray, threshold: float) -> np.ndarray:
    """`MAX_FURTHER` cluster numbers an item, the nearest first, filled up with `NO_CLUSTER`.

    `likeness` is each item's mean similarity to each cluster's members. An item joins another
    cluster by the rule that formed it: that mean is strictly above `threshold`.
    """
    likeness = np.where(np.arange(likeness.shape[1]) == own[:, None], -np.inf, likeness)
    items, further = np.arange(len(own)), np.empty((len(own), MAX_FURTHER), dtype=np.int64)
    for rank in range(MAX_FURTHER):
        nearest = likeness.argmax(axis=1)
        further[:, rank] = np.where(likeness[items, nearest] > threshold, nearest, NO_CLUSTER)
        likeness[items, nearest] = -np.inf
    return further
