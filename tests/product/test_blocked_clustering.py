"""Linkage by mutual nearest neighbours, against SciPy's."""

import tracemalloc

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from argsift.clustering import neighbours
from argsift.clustering.neighbours import nearest_neighbours
from argsift.clustering.vectors import cluster_vectors
from argsift_lab.evaluation.linkage import Dendrogram


def mixtures(count, width=48):
    """Like sentences: each mixes a few subjects of unequal frequency, so no gap parts them."""
    random = np.random.default_rng(0)
    subjects = normalize(random.standard_normal((150, width)))
    frequencies = 1 / np.arange(3, 153)
    chosen = random.choice(150, (count, 5), p=frequencies / frequencies.sum())
    weights = random.dirichlet([3] * 5, count)
    mixed = normalize((subjects[chosen] * weights[..., None]).sum(axis=1))
    return normalize(mixed + 0.2 * random.standard_normal((count, width))).astype(np.float32)


@pytest.mark.parametrize("count", [1, 2, 3, 7, 40, 300])
def test_up_to_the_limit_it_is_exact(count):
    vectors = normalize(np.random.default_rng(count).standard_normal((count, 5)))
    thresholds, dendrogram = [0.9, 0.5, 0.1, -1], Dendrogram(vectors @ vectors.T)
    for threshold, clusters in zip(thresholds, cluster_vectors(vectors, thresholds), strict=True):
        assert clusters.tolist() == dendrogram.cut(threshold).tolist()


def test_past_the_limit_it_agrees_with_exact_linkage_on_hard_data():
    vectors, kept = mixtures(2_000), np.arange(2_000) % 100 > 0
    exact = Dendrogram(vectors @ vectors.T).cut(0.15)
    thinned = Dendrogram(vectors[kept] @ vectors[kept].T).cut(0.15)
    assert adjusted_rand_score(exact[kept], thinned) < 0.85, "the data is too easy"
    fine, coarse = cluster_vectors(vectors, [0.5, 0.15], exact_limit=1_000)
    assert adjusted_rand_score(exact, coarse) > 0.65
    assert len(set(zip(fine, coarse, strict=True))) == len(set(fine)) > len(set(coarse))


def test_equal_vectors_merge_and_unrelated_ones_do_not():
    axes = np.eye(60, dtype=np.float32)
    (clusters,) = cluster_vectors(np.tile(axes[:3], (100, 1)), [0.5], exact_limit=20)
    assert clusters.tolist() == [0, 1, 2] * 100
    assert len(set(cluster_vectors(axes, [0.5], exact_limit=20)[0])) == 60


def test_a_vector_is_not_its_own_neighbour():
    vectors, rows = mixtures(4), np.arange(4)
    found = nearest_neighbours(vectors, rows, rows, 5)
    for row in rows:
        assert set(found.rows[row][np.isfinite(found.similarities[row])]) == set(rows) - {row}


def test_the_vectors_are_copied_only_once():
    vectors = mixtures(3_000, 768)
    tracemalloc.start()
    cluster_vectors(vectors, [0.1], exact_limit=600)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * vectors.nbytes


def test_searching_in_passes_finds_the_same_in_less_memory(monkeypatch):
    vectors, rows = mixtures(6_000), np.arange(6_000)
    found, peaks = [], []
    for queries in (6_000, 700):
        monkeypatch.setattr(neighbours, "QUERIES_PER_PASS", queries)
        tracemalloc.start()
        found.append(nearest_neighbours(vectors, rows, rows, 3, candidates=2_000))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert np.allclose(np.sort(found[0].similarities), np.sort(found[1].similarities), atol=1e-6)
    assert peaks[1] < peaks[0] / 2
