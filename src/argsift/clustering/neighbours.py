"""Nearest neighbours by dot product, without comparing every pair."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

CANDIDATES = 8_000  # that a vector is compared with; up to so many, the search is exact
BLOCKS_PER_SEARCH = 40
QUERIES_PER_BATCH = 256
QUERIES_PER_PASS = 50_000  # over the blocks; the lists of who searches which grow with this


class Neighbours(NamedTuple):
    """One row per query, in no order. A missing neighbour has a similarity of minus infinity."""

    rows: np.ndarray
    similarities: np.ndarray


def nearest_neighbours(
    vectors: np.ndarray,
    queries: np.ndarray,
    among: np.ndarray,
    count: int,
    candidates: int = CANDIDATES,
) -> Neighbours:
    """For the rows `queries` of `vectors`, the `count` nearest other rows of those in `among`.

    Past `candidates`, the rows are parted into blocks of similar vectors, and a query searches
    only the blocks whose centres are nearest to it.
    """
    found = Neighbours(
        np.zeros((len(queries), count), np.int64),
        np.full((len(queries), count), -np.inf, vectors.dtype),
    )
    for block, searchers in _searches(vectors, queries, among, candidates):
        targets = vectors[block].T
        for batch in batches(searchers):
            similarities = vectors[queries[batch]] @ targets
            places = np.searchsorted(block, queries[batch]).clip(max=len(block) - 1)
            is_itself = block[places] == queries[batch]
            similarities[is_itself, places[is_itself]] = -np.inf
            best = _largest(similarities, count)
            rows = np.hstack([found.rows[batch], block[best]])
            values = np.hstack(
                [found.similarities[batch], np.take_along_axis(similarities, best, axis=1)]
            )
            best = _largest(values, count)
            found.rows[batch] = np.take_along_axis(rows, best, axis=1)
            found.similarities[batch] = np.take_along_axis(values, best, axis=1)
    return found


def batches(rows: np.ndarray) -> list[np.ndarray]:
    starts = range(0, len(rows), QUERIES_PER_BATCH)
    return [rows[start : start + QUERIES_PER_BATCH] for start in starts]


def _searches(
    vectors: np.ndarray, queries: np.ndarray, among: np.ndarray, candidates: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each block's rows, sorted, and the places in `queries` of those that search it."""
    if len(among) <= candidates:
        yield np.sort(among), np.arange(len(queries))
        return
    block_count = min(len(among), BLOCKS_PER_SEARCH * len(among) // candidates)
    centres = vectors[np.random.default_rng(0).choice(among, block_count, replace=False)]
    blocks = _blocks(vectors, among, centres)
    centres = np.array([vectors[block].mean(axis=0) for block in blocks])
    blocks = _blocks(vectors, among, centres)
    centres = np.array([vectors[block].mean(axis=0) for block in blocks])
    for start in range(0, len(queries), QUERIES_PER_PASS):
        rows = queries[start : start + QUERIES_PER_PASS]
        searched = _nearest_centres(vectors, rows, centres, BLOCKS_PER_SEARCH)
        searchers = start + np.argsort(searched.ravel(), kind="stable") // searched.shape[1]
        ends = np.bincount(searched.ravel(), minlength=len(blocks)).cumsum()
        for block, own in zip(blocks, np.split(searchers, ends[:-1]), strict=True):
            # Equal vectors all fall in one block, which would make the search quadratic.
            yield np.sort(block)[:candidates], own


def _blocks(vectors: np.ndarray, rows: np.ndarray, centres: np.ndarray) -> list[np.ndarray]:
    nearest = _nearest_centres(vectors, rows, centres, 1)[:, 0]
    parts = np.split(rows[np.argsort(nearest, kind="stable")], np.bincount(nearest).cumsum())
    return [part for part in parts if len(part)]


def _nearest_centres(
    vectors: np.ndarray, rows: np.ndarray, centres: np.ndarray, count: int
) -> np.ndarray:
    directions = unit_vectors(centres).T
    return np.vstack([_largest(vectors[batch] @ directions, count) for batch in batches(rows)])


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    """The columns of each row's `count` largest values, or of all if it has fewer."""
    if count == 1:
        return values.argmax(axis=1)[:, None]
    count = min(count, values.shape[1])
    return np.argpartition(values, -count, axis=1)[:, -count:].copy()


def unit_vectors(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
