"""Average linkage that starts from clusters of any size, which SciPy's cannot."""

import numpy as np


def merge_clusters(
    means: np.ndarray, sizes: np.ndarray, threshold: float, share: float = 1.0
) -> np.ndarray:
    """For each cluster, the one that it ends up in, after all merges above `threshold`.

    The dot product of two clusters' mean vectors is their mean similarity. A `share` below 1
    raises the threshold until only that share of the clusters has a partner above it.
    """
    similarities = means @ means.T
    np.fill_diagonal(similarities, -np.inf)
    closest = similarities.max(axis=1)
    if share < 1:
        last_in = np.quantile(closest, 1 - share, method="lower")
        threshold = max(threshold, np.nextafter(last_in, -np.inf))
    sizes, joined, gone = sizes.copy(), np.arange(len(sizes)), np.zeros_like(closest)
    for start in np.flatnonzero(closest > threshold):
        while not gone[start]:
            # Two clusters that are each other's nearest can merge, whatever happens elsewhere.
            kept, dropped, best = start, start, threshold
            while (row := similarities[dropped] + gone)[nearest := row.argmax()] > best:
                kept, dropped, best = dropped, nearest, row[nearest]
            if kept == dropped:
                break
            sizes[kept] += sizes[dropped]
            weight = float(sizes[dropped] / sizes[kept])
            merged = (1 - weight) * similarities[kept] + weight * similarities[dropped]
            similarities[kept] = similarities[:, kept] = merged
            joined[joined == dropped], gone[dropped] = kept, -np.inf
    return joined
