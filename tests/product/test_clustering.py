import itertools
import tracemalloc

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from argsift.clustering.vectors import cluster_vectors
from argsift_lab.evaluation.linkage import Dendrogram


def naive_average_linkage(similarities, threshold):
    clusters = [[item] for item in range(len(similarities))]
    while len(clusters) > 1:
        pairs = itertools.combinations(clusters, 2)
        mean, one, other = max((similarities[np.ix_(a, b)].mean(), a, b) for a, b in pairs)
        if mean <= threshold:
            break
        clusters = [cluster for cluster in clusters if cluster not in (one, other)] + [one + other]
    return {frozenset(cluster) for cluster in clusters}


@given(st.integers(1, 12), st.floats(-1, 1), st.integers(0, 10**6))
def test_average_linkage_equals_a_naive_version(size, threshold, seed):
    upper = np.triu(np.random.default_rng(seed).uniform(-1, 1, (size, size)), 1)
    labels = Dendrogram(upper + upper.T).cut(threshold)
    found = {frozenset(np.flatnonzero(labels == label)) for label in labels}
    assert found == naive_average_linkage(upper + upper.T, threshold)


def test_a_similarity_equal_to_the_threshold_does_not_merge():
    dendrogram = Dendrogram(np.array([[1, 0.3], [0.3, 1]]))
    assert (dendrogram.cut(0.3).tolist(), dendrogram.cut(0.29).tolist()) == ([0, 1], [0, 0])


def blobs(count):
    random = np.random.default_rng(0)
    centres = normalize(random.standard_normal((30, 64)))
    vectors = centres[random.integers(30, size=count)] + 0.1 * random.standard_normal((count, 64))
    return normalize(vectors).astype(np.float32)


def test_blocks_agree_with_exact_linkage_and_levels_nest():
    vectors = blobs(1500)
    fine, coarse = cluster_vectors(vectors, [0.65, 0.4], exact_limit=200)
    assert adjusted_rand_score(cluster_vectors(vectors, [0.4])[0], coarse) > 0.95
    assert len(set(zip(fine, coarse, strict=True))) == len(set(fine)) > len(set(coarse))


def test_memory_does_not_grow_with_the_square():
    vectors = blobs(10_000)
    tracemalloc.start()
    cluster_vectors(vectors, [0.4], exact_limit=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(vectors) ** 2 * 4 / 10
