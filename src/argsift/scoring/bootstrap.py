"""The percentile bootstrap over test rows."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from argsift.scoring.f_scores import Labels, confusion_cells, count_cells

RESAMPLES = 1_000
DRAWS_PER_BLOCK = 1_000_000  # bounds the memory, and does not change what is drawn


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Resamples:
    """`RESAMPLES` draws of `size` rows with replacement, the same each time they are used."""

    size: int
    seed: int

    def apply(self, statistic: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """`statistic` is given a block of row numbers, and returns one result per row of it."""
        random = np.random.default_rng(self.seed)
        per_block = max(1, DRAWS_PER_BLOCK // self.size)
        results = []
        for done in range(0, RESAMPLES, per_block):
            shape = (min(per_block, RESAMPLES - done), self.size)
            results.append(statistic(random.integers(self.size, size=shape, dtype=np.int32)))
        return np.concatenate(results)

    def confusions(self, gold: Labels, predicted: Labels, labels: Sequence[object]) -> np.ndarray:
        """One confusion matrix per resample."""
        cells = confusion_cells(gold, predicted, labels)
        return self.apply(
            lambda block: np.array([count_cells(cells[rows], len(labels)) for rows in block])
        )


def resample(size: int, *key: object) -> Resamples:
    """One `key` always draws the same, so that seeds and systems meet the same rows."""
    return Resamples(size, zlib.crc32(" ".join(map(str, key)).encode()))


def stratified_confusions(confusion: np.ndarray, seed: int) -> np.ndarray:
    """One confusion matrix per resample that keeps each label's size, so that none drops out.

    Resampling a label's rows is a multinomial draw from its row of the matrix.
    """
    random = np.random.default_rng(seed)
    by_label = [random.multinomial(row.sum(), row / row.sum(), RESAMPLES) for row in confusion]
    return np.stack(by_label, axis=1)


def interval(resampled: np.ndarray | pd.Series) -> Interval:
    """The bounds of the middle 95%."""
    low, high = np.quantile(resampled, [0.025, 0.975])
    return Interval(float(low), float(high))
