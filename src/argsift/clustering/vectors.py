"""Average linkage of any number of vectors, in linear memory and nearly linear time."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from argsift.clustering.neighbours import CANDIDATES, nearest_neighbours

ROUNDING = 1e-6


def cluster_vectors(
    vectors: np.ndarray, thresholds: Sequence[float], exact_limit: int = CANDIDATES
) -> list[np.ndarray]:
    """Nested cluster numbers for each threshold: all merges strictly above it are made.

    The dot product of two clusters' mean vectors is their mean similarity. A merge never makes a
    cluster nearer to a third than both its parts were, so two that are each other's nearest can
    merge at once, wherever the rest stand. That is exact linkage, but for one thing: while more
    than `exact_limit` clusters are open, the search for the nearest is approximate.
    """
    count = len(vectors)
    means, sizes = vectors.copy(), np.ones(count, vectors.dtype)
    nearest, similarity = np.arange(count), np.full(count, -np.inf, vectors.dtype)
    # A cluster goes by its first row. These say which one absorbed it, and at what similarity.
    merged_into, merged_at = np.arange(count), np.full(count, -np.inf)
    is_open, outdated = np.ones(count, bool), np.arange(count)
    while len(outdated):
        found = nearest_neighbours(means, outdated, np.flatnonzero(is_open), 1, exact_limit)
        nearest[outdated], similarity[outdated] = found.rows[:, 0], found.similarities[:, 0]
        _offer_back(outdated, nearest, similarity)
        is_open &= similarity > min(thresholds)

        rows = np.flatnonzero(is_open)
        # Not only mutual pairs but also ties, or many equal vectors would take a round each.
        rows = rows[similarity[rows] >= similarity[nearest[rows]] - ROUNDING]
        touched = np.union1d(rows, nearest[rows])
        groups = _components(len(touched), *np.searchsorted(touched, [rows, nearest[rows]]))
        firsts = touched[np.unique(groups, return_index=True)[1]]
        _merge(means, sizes, touched, groups, firsts)
        absorbed = np.setdiff1d(touched, firsts)
        merged_into[touched], merged_at[absorbed] = firsts[groups], similarity[absorbed]
        is_open[absorbed] = False

        has_changed = np.zeros(count, bool)
        has_changed[touched] = True
        outdated = np.flatnonzero(is_open & (has_changed | has_changed[nearest]))

    made = (np.flatnonzero(merged_at > threshold) for threshold in thresholds)
    return [_components(count, rows, merged_into[rows]) for rows in made]


def mean_vectors(vectors: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    shares = (1 / np.bincount(clusters)[clusters]).astype(vectors.dtype)
    return sparse.csr_array((shares, (clusters, np.arange(len(clusters))))) @ vectors


def _offer_back(searched: np.ndarray, nearest: np.ndarray, similarity: np.ndarray) -> None:
    """An approximate search may find a pair from one end only."""
    finders = searched[similarity[searched] > similarity[nearest[searched]]]
    finders = finders[np.argsort(-similarity[finders], kind="stable")]
    found, first = np.unique(nearest[finders], return_index=True)
    nearest[found], similarity[found] = finders[first], similarity[finders[first]]


def _merge(
    means: np.ndarray, sizes: np.ndarray, rows: np.ndarray, groups: np.ndarray, firsts: np.ndarray
) -> None:
    totals = np.bincount(groups, sizes[rows]).astype(sizes.dtype)
    shares = sparse.csr_array(
        (sizes[rows] / totals[groups], (groups, rows)), shape=(len(firsts), len(means))
    )
    means[firsts], sizes[firsts] = shares @ means, totals


def _components(count: int, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    links = sparse.csr_array((np.ones(len(one), bool), (one, other)), shape=(count, count))
    return connected_components(links, directed=False)[1].astype(np.int64)
