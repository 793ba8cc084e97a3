"""A decision rule tuned for macro-F1: one weight on the probability of `none`."""

import numpy as np
import pandas as pd

from argsift.errors import InputError
from argsift.stances import NONE, PROBABILITY_COLUMNS
from argsift_lab.evaluation.metrics import classification_scores, with_decisions
from argsift_lab.evaluation.options import Tuning
from argsift_lab.evaluation.thresholds import best_threshold

# The weight is 10 to this power. Dev sets are small, so their curves are smoothed widely.
POWERS = Tuning(lowest=-1, highest=1, step=0.05, smoothing=0.25)


def with_tuned_weight(fold: pd.DataFrame) -> pd.DataFrame:
    """The fold's rows, with their probabilities under the weight that its dev rows choose."""
    dev = fold[fold["role"] == "dev"]
    if dev.empty:
        raise InputError("An entry under `tune.decision_rule` needs a split with dev rows.")
    scores = []
    for power in POWERS.thresholds:
        decided = with_decisions(_weighted(dev, power))
        scores.append(classification_scores(decided["label"], decided["predicted"])["macro_f1"])
    return _weighted(fold, best_threshold(scores, POWERS))


def _weighted(rows: pd.DataFrame, power: float) -> pd.DataFrame:
    weights = np.where(np.array(PROBABILITY_COLUMNS) == f"p_{NONE}", 10**power, 1)
    weighted = rows[PROBABILITY_COLUMNS] * weights
    return rows.assign(**weighted.div(weighted.sum(axis=1), axis=0))
