"""Average linkage with a stopping threshold."""

from typing import Self

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

ROUNDING = 1e-9


class Dendrogram:
    """Built once, then cut at any number of thresholds."""

    def __init__(self, similarities: np.ndarray) -> None:
        """`similarities` is square and symmetric, and at most 1."""
        self._merges = None
        if len(similarities) > 1:
            distances = 1 - squareform(similarities, checks=False).astype(np.float64)
            self._merges = linkage(distances.clip(min=0, out=distances), "average")

    @classmethod
    def of_pairs(cls, first: np.ndarray, second: np.ndarray, scores: np.ndarray) -> Self:
        """From the scores of all pairs of items, numbered from 0."""
        similarities = np.zeros((max(first.max(), second.max()) + 1,) * 2)
        similarities[np.minimum(first, second), np.maximum(first, second)] = scores
        return cls(similarities)

    def cut(self, threshold: float) -> np.ndarray:
        """Cluster numbers, after all merges whose mean similarity is strictly above `threshold`."""
        if self._merges is None:
            return np.zeros(1, dtype=np.int64)
        return pd.factorize(fcluster(self._merges, 1 - threshold - ROUNDING, "distance"))[0]
