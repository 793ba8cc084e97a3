"""Clustering any number of unit vectors in bounded memory."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from argsift.clustering.linkage import Dendrogram
from argsift.clustering.weighted import merge_clusters

EXACT_LIMIT = 8_000  # about 1 GB at the peak
SHARE_A_PASS = 0.3
LEAST_PROGRESS = 0.01


def cluster_vectors(
    vectors: np.ndarray, thresholds: Sequence[float], exact_limit: int = EXACT_LIMIT
) -> list[np.ndarray]:
    """Nested cluster numbers for each threshold, given from the highest to the lowest.

    Past `exact_limit`, each pass draws blocks of near neighbours anew. It makes only the closest
    merges in a block, since a cluster's best partner may be in another. Once no more than
    `exact_limit` clusters are left, they are one block and the rest is exact.
    """
    if len(vectors) <= exact_limit:
        dendrogram = Dendrogram(vectors @ vectors.T)
        return [dendrogram.cut(threshold) for threshold in thresholds]
    random = np.random.default_rng(0)
    levels, clusters = [], np.arange(len(vectors))
    for threshold in thresholds:
        while True:
            sizes, averaging = np.bincount(clusters), _averaging(vectors, clusters)
            joined, is_last = np.arange(len(sizes)), len(sizes) <= exact_limit
            size, share = (exact_limit, 1) if is_last else (exact_limit // 4, SHARE_A_PASS)
            for block in _blocks(vectors, averaging, joined.copy(), size, random):
                means = averaging[block] @ vectors
                joined[block] = block[merge_clusters(means, sizes[block], threshold, share)]
            left, numbers = np.unique(joined, return_inverse=True)
            clusters = numbers[clusters]
            if is_last or len(left) > max(exact_limit, (1 - LEAST_PROGRESS) * len(sizes)):
                break
        levels.append(clusters)
    return levels


def mean_vectors(vectors: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    return _averaging(vectors, clusters) @ vectors


def _averaging(vectors: np.ndarray, clusters: np.ndarray) -> sparse.csr_array:
    """Its rows give the means of a few clusters at a time; all would be a second `vectors`."""
    shares = (1 / np.bincount(clusters)[clusters]).astype(vectors.dtype)
    return sparse.csr_array((shares, (clusters, np.arange(len(clusters)))))


def _blocks(
    vectors: np.ndarray,
    averaging: sparse.csr_array,
    clusters: np.ndarray,
    size: int,
    random: np.random.Generator,
) -> Iterator[np.ndarray]:
    """Halve the clusters across a direction in which their means spread, until they fit."""
    if len(clusters) <= size:
        yield clusters
        return
    sample = averaging[random.choice(clusters, min(len(clusters), 500), replace=False)] @ vectors
    sample -= sample.mean(axis=0)
    # One power step only: the true principal axis would part the same neighbours in every pass.
    direction = random.standard_normal(len(sample)).astype(vectors.dtype) @ sample
    direction = sample.T @ (sample @ direction)
    parts = np.array_split(clusters, -(-len(clusters) // size))
    places = np.concatenate([averaging[part] @ vectors @ direction for part in parts])
    for half in np.array_split(clusters[np.argsort(places, kind="stable")], 2):
        yield from _blocks(vectors, averaging, half, size, random)
