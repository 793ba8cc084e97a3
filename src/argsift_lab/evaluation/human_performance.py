"""How well annotators of pairs agree: half of the votes scored against the other half."""

from collections.abc import Iterator, Mapping
from typing import Any

import krippendorff
import numpy as np
import pandas as pd

from argsift.crowd.consolidation import consolidate_votes
from argsift.crowd.options import VoteOptions
from argsift.errors import InputError
from argsift_lab.corpora.own import SIMILAR_FROM
from argsift_lab.evaluation.metrics import pair_f_scores

DISTANCE_BETWEEN_SIMILAR = 0.5


def alphas(votes: pd.DataFrame, grades: Mapping[str, float]) -> dict[str, float]:
    """Krippendorff's alpha. Weighted, two labels that both mean similar are only half apart."""
    counts = pd.crosstab(votes["item"], votes["label"])
    if len(counts.columns) < 2:
        raise InputError("All votes have one label, so their agreement is undefined.")
    similar = counts.columns.map(grades).to_numpy(float) >= SIMILAR_FROM
    binary = 1 - np.eye(len(similar))
    weighted = binary * np.where(np.outer(similar, similar), DISTANCE_BETWEEN_SIMILAR, 1)

    def alpha(distances: np.ndarray) -> float:
        def distance(v1: Any, v2: Any, i1: Any, i2: Any, n_v: Any, dtype: Any = None) -> Any:
            return distances[i1, i2]

        return krippendorff.alpha(value_counts=counts.to_numpy(), level_of_measurement=distance)

    return {"alpha_binary": alpha(binary), "alpha_weighted": alpha(weighted)}


def split_half_scores(
    votes: pd.DataFrame,
    grades: Mapping[str, float],
    pairs: pd.DataFrame | None,
    options: VoteOptions,
    repeats: int,
) -> Iterator[dict[str, float]]:
    """F-scores for each repeat. With the `pairs` that were voted on, by topic and clustered too."""
    votes = votes[votes.duplicated("item", keep=False)].sort_values(["item", "worker", "label"])
    if votes.empty:
        raise InputError("No item has two votes, so the votes cannot be halved.")
    random = np.random.default_rng(options.seed)
    for _ in range(repeats):
        shuffled = votes.iloc[random.permutation(len(votes))]
        in_first_half = shuffled.groupby("item").cumcount() % 2 == 0
        gold = _consolidated_grades(shuffled[in_first_half], grades, options)
        predicted = _consolidated_grades(shuffled[~in_first_half], grades, options)
        rows = pd.DataFrame({"gold": gold, "predicted": predicted}).dropna()
        topics = [rows]
        if pairs is not None:
            topics = [part for _, part in pairs.join(rows, "item", "inner").groupby("topic")]
        yield dict(pd.DataFrame(map(_f_scores, topics)).mean())


def _consolidated_grades(
    votes: pd.DataFrame, grades: Mapping[str, float], options: VoteOptions
) -> pd.Series:
    return consolidate_votes(votes, options).labels.set_index("item")["label"].map(grades)


def _f_scores(rows: pd.DataFrame) -> dict[str, float]:
    similar = rows["gold"].to_numpy() >= SIMILAR_FROM
    decisions = {"pairs": rows["predicted"].to_numpy() >= SIMILAR_FROM}
    if "sentence_1" in rows:
        decisions["clustered"] = share_a_cluster(rows)
    scores = {}
    for mode, predicted in decisions.items():
        for metric, value in pair_f_scores(similar, predicted).items():
            scores[f"{metric}_{mode}"] = value
    return scores


def share_a_cluster(rows: pd.DataFrame) -> np.ndarray:
    """Average linkage on `predicted`. Most pairs were never judged, and count in no mean."""
    codes, texts = pd.factorize(rows[["sentence_1", "sentence_2"]].to_numpy().ravel())
    clusters, grades = np.arange(len(texts)), rows["predicted"].to_numpy()
    while True:
        first, second = np.sort(clusters[codes].reshape(-1, 2)).T
        apart = first != second
        links, link_of = np.unique((first * len(texts) + second)[apart], return_inverse=True)
        means = np.bincount(link_of, grades[apart]) / np.bincount(link_of)
        if means.max(initial=0) < SIMILAR_FROM:
            return ~apart
        kept, merged = divmod(links[means.argmax()], len(texts))
        clusters[clusters == merged] = kept
