"""The headline metrics on resampled test rows. Each gives one value per resample."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import rankdata

from argsift.scoring import f_scores
from argsift.scoring.bootstrap import Resamples
from argsift.scoring.f_scores import Labels

TINY = 1e-9  # stands in for a denominator of 0


def share(resamples: Resamples, is_hit: pd.Series) -> np.ndarray:
    hits = is_hit.to_numpy(bool)
    return resamples.apply(lambda block: hits[block].mean(axis=1))


def macro_f1(
    resamples: Resamples, gold: Labels, predicted: Labels, labels: Sequence[object] = ()
) -> np.ndarray:
    labels = labels or f_scores.labels_in(gold, predicted)
    return f_scores.macro_f1(resamples.confusions(gold, predicted, labels))


def spearman(resamples: Resamples, gold: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    mean_rank = (len(gold) + 1) / 2

    def statistic(block: np.ndarray) -> np.ndarray:
        gold_ranks = rankdata(gold[block], axis=1) - mean_rank
        predicted_ranks = rankdata(predicted[block], axis=1) - mean_rank
        spread = np.sqrt((gold_ranks**2).sum(axis=1) * (predicted_ranks**2).sum(axis=1))
        return (gold_ranks * predicted_ranks).sum(axis=1) / np.maximum(spread, TINY)

    return resamples.apply(statistic)


def adjusted_rand(resamples: Resamples, gold: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """A row is never paired with its own copy, which would always agree."""

    def statistic(block: np.ndarray) -> np.ndarray:
        copies = np.array([np.bincount(rows, minlength=len(gold)) for rows in block])
        in_gold = _pairs_sharing(copies, gold)
        in_predicted = _pairs_sharing(copies, predicted)
        in_both = _pairs_sharing(copies, gold, predicted)
        all_pairs = _pairs_sharing(copies, np.zeros(len(gold)))
        expected = in_gold * in_predicted / np.maximum(all_pairs, 1)
        maximum = (in_gold + in_predicted) / 2
        return (in_both - expected) / np.maximum(maximum - expected, TINY)

    return resamples.apply(statistic)


def _pairs_sharing(copies: np.ndarray, *labels: np.ndarray) -> np.ndarray:
    """The ordered pairs of different rows that agree on all `labels`, in each resample."""
    groups, _ = pd.MultiIndex.from_arrays(labels).factorize()
    membership = sparse.csr_array((np.ones(len(groups)), (np.arange(len(groups)), groups)))
    sizes = copies @ membership
    return (sizes**2).sum(axis=1) - (copies**2).sum(axis=1)
