"""k-means and DBSCAN on a matrix of similarities, each set by one value that is finer if higher."""

import warnings

import numpy as np
from sklearn.cluster import DBSCAN, KMeans
from sklearn.exceptions import ConvergenceWarning

DBSCAN_NEIGHBOURHOOD = 3


def kmeans(similarities: np.ndarray, share: float) -> np.ndarray:
    """`share` is the number of clusters over the number of items."""
    # Points whose dot products are the similarities, as nearly as any points' can be.
    eigenvalues, eigenvectors = np.linalg.eigh(similarities)
    points = eigenvectors * np.sqrt(eigenvalues.clip(min=0))
    count = max(1, round(share * len(similarities)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return KMeans(count, random_state=0).fit_predict(points)


def dbscan(similarities: np.ndarray, threshold: float) -> np.ndarray:
    """Neighbours are strictly above `threshold`. An outlier is a cluster of its own."""
    apart = similarities <= threshold
    np.fill_diagonal(apart, False)
    model = DBSCAN(0.5, min_samples=DBSCAN_NEIGHBOURHOOD, metric="precomputed")
    clusters = model.fit_predict(apart.astype(float))
    return np.where(clusters < 0, clusters.max() + np.cumsum(clusters < 0), clusters)
