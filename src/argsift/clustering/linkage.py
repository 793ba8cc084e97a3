"""Average linkage with a stopping threshold."""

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

    def cut(self, threshold: float) -> np.ndarray:
        """Cluster numbers, after all merges whose mean similarity is strictly above `threshold`."""
        if self._merges is None:
            return np.zeros(1, dtype=np.int64)
        return pd.factorize(fcluster(self._merges, 1 - threshold - ROUNDING, "distance"))[0]
