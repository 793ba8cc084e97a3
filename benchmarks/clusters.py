"""Linkage past its exact limit: how far it strays, and how it scales."""

from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

from argsift import load_model
from argsift.clustering.vectors import cluster_vectors
from argsift_lab.corpora.readers import ukp_sentential

THRESHOLDS = [0.39, 0.29, 0.19, 0.11, 0.03]
MAIN = 0.19
WIDTH, POINTS = 384, 1_000


def made_up(count: int) -> float:
    """The ARI against the points that the vectors were drawn around, at a cosine near .5."""
    random = np.random.default_rng(0)
    centres = random.standard_normal((POINTS, WIDTH), np.float32)
    points = random.integers(POINTS, size=count)
    vectors = random.standard_normal((count, WIDTH), np.float32)
    for rows in np.array_split(np.arange(count), 100):
        drawn = vectors[rows] + centres[points[rows]]
        vectors[rows] = drawn / np.linalg.norm(drawn, axis=1, keepdims=True)
    return float(adjusted_rand_score(points, cluster_vectors(vectors, [MAIN])[0]))


def agreement(mirror: Path, count: int) -> dict[str, list[float]]:
    """The ARI against exact linkage, beside what a small change of the input does to that."""
    model = load_model()
    rows = ukp_sentential(mirror / "ukp_sentential").drop_duplicates("sentence")
    topics = rows.sample(count, random_state=0).groupby("topic")["sentence"]
    vectors = np.vstack([model.encoder.embed(str(topic), list(texts)) for topic, texts in topics])
    kept = np.arange(count) % 100 > 0
    exact = np.array(cluster_vectors(vectors, THRESHOLDS, exact_limit=count))
    rivals = {
        "In blocks, at twice the limit": (exact, cluster_vectors(vectors, THRESHOLDS, count // 2)),
        "In blocks, at six times the limit": (
            exact,
            cluster_vectors(vectors, THRESHOLDS, count // 6),
        ),
        "Exact, with 1% of the sentences left out": (
            exact[:, kept],
            cluster_vectors(vectors[kept], THRESHOLDS, exact_limit=count),
        ),
    }
    return {name: list(map(adjusted_rand_score, *levels)) for name, levels in rivals.items()}
