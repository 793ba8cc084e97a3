import tracemalloc

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import normalize

from argsift.clustering.linkage import Dendrogram
from argsift.clustering.vectors import cluster_vectors
from argsift.clustering.weighted import merge_clusters
from tests.product.test_clustering import blobs


@given(st.integers(1, 25), st.floats(-1, 0.99), st.integers(0, 10**6))
def test_a_cluster_weighs_as_much_as_its_members(count, threshold, seed):
    random = np.random.default_rng(seed)
    vectors, sizes = normalize(random.standard_normal((count, 4))), random.integers(1, 6, count)
    copies = vectors.repeat(sizes, axis=0)
    joined = merge_clusters(vectors, sizes, threshold).repeat(sizes)
    assert list(pd.factorize(joined)[0]) == list(Dendrogram(copies @ copies.T).cut(threshold))


def test_equal_vectors_merge_and_unrelated_ones_do_not():
    axes = np.eye(60, dtype=np.float32)
    (clusters,) = cluster_vectors(np.tile(axes[:3], (100, 1)), [0.5], exact_limit=20)
    assert list(pd.factorize(clusters)[0]) == [0, 1, 2] * 100
    assert len(set(cluster_vectors(axes, [0.5], exact_limit=20)[0])) == 60


def test_the_vectors_are_never_copied_whole():
    vectors = np.tile(blobs(3_000), 16) / 4
    tracemalloc.start()
    cluster_vectors(vectors, [0.4], exact_limit=600)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < vectors.nbytes
