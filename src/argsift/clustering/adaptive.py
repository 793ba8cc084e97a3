"""Clusters at a level of detail that follows the collection.

Raw cosines run high among terse answers and low among long ones, so no one threshold on them
fits. Two steps put collections on one scale: most of what all vectors share is taken out, and
each vector is drawn towards its nearest neighbours, which tightens a crowd and leaves a lone
text where it is.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from argsift.clustering.neighbours import nearest_neighbours
from argsift.clustering.vectors import cluster_vectors

# All of the mean would also take out a point that most of the collection makes.
CENTRING = 0.6
FEW_VECTORS = 10  # their mean says little
NEIGHBOURS = 20
VECTORS_PER_NEIGHBOUR = 6
NEIGHBOURS_WEIGHT = 4
CUT = 0.28
# A larger collection has the numbers for finer points, up to 16 times a small one.
SMALL_COLLECTION = 120
CUT_PER_DOUBLING = 0.05
MOST_DOUBLINGS = 4
FINEST_CUT = 0.9
FINER_CUTS = (0, 0.1, 0.2, 0.3, 0.4)  # for a cluster that is too large


def adaptive_clusters(
    vectors: np.ndarray, is_too_large: Callable[[np.ndarray], np.ndarray], finer_by: float = 0.0
) -> np.ndarray:
    """Give cluster numbers to vectors that are without their `common_ground`.

    `is_too_large` takes such numbers, and answers for each cluster.
    """
    doublings = np.log2(len(vectors) / SMALL_COLLECTION).clip(0, MOST_DOUBLINGS)
    cuts = CUT + finer_by + CUT_PER_DOUBLING * doublings + np.array(FINER_CUTS)
    clusters, *finer_levels = cluster_vectors(_smoothed(vectors), list(cuts.clip(max=FINEST_CUT)))
    for finer in finer_levels:
        split = np.where(is_too_large(clusters)[clusters], len(vectors) + finer, clusters)
        clusters = np.unique(split, return_inverse=True)[1]
    return clusters


def common_ground(vectors: np.ndarray) -> np.ndarray:
    """Give the part of what all vectors share that is to be taken out of each."""
    return CENTRING * len(vectors) / (len(vectors) + FEW_VECTORS) * vectors.mean(axis=0)


def _smoothed(vectors: np.ndarray) -> np.ndarray:
    rows = np.arange(len(vectors))
    count = min(NEIGHBOURS, max(1, len(vectors) // VECTORS_PER_NEIGHBOUR))
    found = nearest_neighbours(vectors, rows, rows, count)
    weights = NEIGHBOURS_WEIGHT / count * found.similarities.clip(min=0)
    pulls = sparse.csr_array(
        (weights.ravel(), (rows.repeat(count), found.rows.ravel())), shape=(len(rows), len(rows))
    )
    smoothed = pulls @ vectors
    smoothed += vectors
    smoothed /= np.linalg.norm(smoothed, axis=1, keepdims=True).clip(min=1e-9)
    return smoothed
