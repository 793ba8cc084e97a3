"""Average linkage of a matrix of similarities, with a stopping threshold."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from argsift.clustering.overlap import further_clusters
from argsift.clustering.vectors import mean_vectors

ROUNDING = 1e-9


class Dendrogram:
    """Built once, then cut at any number of thresholds."""

    def __init__(self, similarities: np.ndarray) -> None:
        """`similarities` is square and symmetric, and at most 1."""
        self._merges = None
        if len(similarities) > 1:
            distances = 1 - squareform(similarities, checks=False).astype(np.float64)
            self._merges = linkage(distances.clip(min=0, out=distances), "average")

    def cut(self, threshold: float) -> np.ndarray:
        """Cluster numbers, after all merges whose mean similarity is strictly above `threshold`."""
        if self._merges is None:
            return np.zeros(1, dtype=np.int64)
        return pd.factorize(fcluster(self._merges, 1 - threshold - ROUNDING, "distance"))[0]


def overlapping(similarities: np.ndarray, clusters: np.ndarray, threshold: float) -> np.ndarray:
    """Whether each item is in each cluster: its own, and its further ones."""
    numbers = np.arange(clusters.max() + 1)
    members = clusters[:, None] == numbers
    further = further_clusters(mean_vectors(similarities, clusters).T, clusters, threshold)
    return members | (further[..., None] == numbers).any(axis=1)
