"""From the classifier's probabilities to a sentence's stance and a confidence."""

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from argsift.models.thresholds import Thresholds
from argsift.stances import CON, NONE, PRO, PROBABILITY_COLUMNS, STANCES


def decide(rows: pd.DataFrame, thresholds: Thresholds) -> pd.DataFrame:
    pro, con, _ = rows[PROBABILITY_COLUMNS].to_numpy().T
    is_argument = pro + con > thresholds.argument_threshold
    rows = rows.assign(stance=np.where(is_argument, np.where(pro >= con, PRO, CON), NONE))
    return rows.assign(confidence=confidences(rows, thresholds))


def in_context(rows: pd.DataFrame, prior_log_odds: np.ndarray) -> pd.DataFrame:
    """The probabilities, given what else is known of each writer's side.

    A sentence that leans weakly against its writer loses to their side or to `none`. One that
    is sure of itself stays, as a concession.
    """
    pro = expit(prior_log_odds)
    weights = np.column_stack([2 * pro, 2 * (1 - pro), np.ones(len(rows))])
    weighted = rows[PROBABILITY_COLUMNS].to_numpy(float) * weights
    weighted /= weighted.sum(axis=1, keepdims=True)
    return rows.assign(**dict(zip(PROBABILITY_COLUMNS, weighted.T, strict=True)))


def without_unsure(
    rows: pd.DataFrame, thresholds: Thresholds, min_confidence: float
) -> pd.DataFrame:
    """An argument below `min_confidence` becomes `none`, and is marked `unsure`."""
    unsure = (rows["stance"] != NONE) & (rows["confidence"] < min_confidence)
    rows = rows.assign(stance=rows["stance"].mask(unsure, NONE), unsure=unsure)
    return rows.assign(confidence=rows["confidence"].mask(unsure, confidences(rows, thresholds)))


def confidences(rows: pd.DataFrame, thresholds: Thresholds) -> np.ndarray:
    """The calibrated probability of each row's `stance`."""
    chosen = pd.Index(STANCES).get_indexer(rows["stance"])
    probabilities = calibrated(rows, thresholds.temperature, thresholds.none_bias)
    return probabilities[np.arange(len(rows)), chosen].round(4)


def calibrated(rows: pd.DataFrame, temperature: float, none_bias: float) -> np.ndarray:
    logits = np.log(rows[PROBABILITY_COLUMNS].to_numpy(float).clip(min=1e-12))
    return softmax(logits / temperature + none_bias * (np.array(STANCES) == NONE), axis=1)
