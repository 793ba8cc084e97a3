"""Clustering any number of unit vectors in bounded memory."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from argsift.clustering.linkage import Dendrogram

EXACT_LIMIT = 8_000  # about 1 GB at the peak
PASSES = 3


def cluster_vectors(
    vectors: np.ndarray, thresholds: Sequence[float], exact_limit: int = EXACT_LIMIT
) -> list[np.ndarray]:
    """Nested cluster numbers for each threshold, given from the highest to the lowest.

    Past `exact_limit`, clusters are merged within blocks of near neighbours, and the blocks are
    drawn again for a next pass. The dot product of two clusters' mean vectors is their mean
    similarity, so each pass is again average linkage, but with every cluster counting as one.
    """
    if len(vectors) <= exact_limit:
        dendrogram = Dendrogram(vectors @ vectors.T)
        return [dendrogram.cut(threshold) for threshold in thresholds]
    random = np.random.default_rng(0)
    levels, clusters = [], np.arange(len(vectors))
    for threshold in thresholds:
        for _ in range(PASSES):
            means = mean_vectors(vectors, clusters)
            merged, count = np.empty(len(means), dtype=np.int64), 0
            for block in _blocks(means, np.arange(len(means)), exact_limit // 2, random):
                merged[block] = count + Dendrogram(means[block] @ means[block].T).cut(threshold)
                count = merged[block].max() + 1
            clusters = merged[clusters]
            if len(means) <= exact_limit // 2:
                break
        levels.append(clusters)
    return levels


def mean_vectors(vectors: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    shares = (1 / np.bincount(clusters)[clusters]).astype(vectors.dtype)
    return sparse.csr_array((shares, (clusters, np.arange(len(clusters))))) @ vectors


def _blocks(
    vectors: np.ndarray, rows: np.ndarray, size: int, random: np.random.Generator
) -> Iterator[np.ndarray]:
    """Halve the rows across a direction in which they spread, until they fit."""
    if len(rows) <= size:
        yield rows
        return
    sample = vectors[random.choice(rows, min(len(rows), 500), replace=False)]
    sample = sample - sample.mean(axis=0)
    # One power step only: the true principal axis would part the same neighbours in every pass.
    direction = random.standard_normal(len(sample)).astype(vectors.dtype) @ sample
    order = np.argsort(vectors[rows] @ (sample.T @ (sample @ direction)), kind="stable")
    for half in np.array_split(rows[order], 2):
        yield from _blocks(vectors, half, size, random)
