"""The headline metrics on resampled test rows. Each metric gives a value a resample."""

import zlib
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import rankdata

RESAMPLES = 1_000


def resample(size: int, *key: object) -> np.ndarray:
    """Row numbers. One `key` always draws the same, so seeds and systems meet the same rows."""
    random = np.random.default_rng(zlib.crc32(" ".join(map(str, key)).encode()))
    return random.integers(size, size=(RESAMPLES, size), dtype=np.int32)


def interval(resampled: pd.Series) -> dict[str, float]:
    """The bounds of the middle 95%."""
    return {"low": resampled.quantile(0.025), "high": resampled.quantile(0.975)}


def share(draws: np.ndarray, is_hit: pd.Series) -> np.ndarray:
    return is_hit.to_numpy(bool)[draws].mean(axis=1)


def macro_f1(
    draws: np.ndarray, gold: np.ndarray, predicted: np.ndarray, labels: Sequence[object] = ()
) -> np.ndarray:
    scores = []
    for label in labels or sorted({*gold, *predicted}):
        is_gold, is_guess = (gold == label)[draws], (predicted == label)[draws]
        either = np.maximum(is_gold.sum(axis=1) + is_guess.sum(axis=1), 1)
        scores.append(2 * (is_gold & is_guess).sum(axis=1) / either)
    return np.mean(scores, axis=0)


def spearman(draws: np.ndarray, gold: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    one, other = (rankdata(side[draws], axis=1) - (len(gold) + 1) / 2 for side in (gold, predicted))
    spread = np.sqrt((one**2).sum(axis=1) * (other**2).sum(axis=1))
    return (one * other).sum(axis=1) / np.maximum(spread, 1e-9)


def adjusted_rand(draws: np.ndarray, gold: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """A row is never paired with its own copy, which would always agree."""
    counts = np.array([np.bincount(rows, minlength=len(gold)) for rows in draws])

    def pairs_sharing(*labels: np.ndarray) -> np.ndarray:
        groups = pd.MultiIndex.from_arrays(labels).factorize()[0]
        sizes = counts @ sparse.csr_array((np.ones(len(groups)), (np.arange(len(groups)), groups)))
        return (sizes**2).sum(axis=1) - (counts**2).sum(axis=1)

    in_gold, in_guess = pairs_sharing(gold), pairs_sharing(predicted)
    by_chance = in_gold * in_guess / np.maximum(pairs_sharing(np.zeros(len(gold))), 1)
    room = (in_gold + in_guess) / 2 - by_chance
    return (pairs_sharing(gold, predicted) - by_chance) / np.maximum(room, 1e-9)
