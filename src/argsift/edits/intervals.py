"""Shares with 95% intervals, from a random sample of true labels and a prediction for everyone.

This is prediction-powered inference (Angelopoulos et al. 2023) with power tuning (PPI++), for a
sample drawn without replacement. docs/edits.md gives the formulas.
"""

from typing import NamedTuple

import numpy as np

Z = 1.959964
# One made-up observation for each pair of truth and prediction. With a weight of 0 this is the
# Agresti-Coull interval, and with 1 that of Bonett and Price for a difference of paired shares.
PSEUDO_TRUTHS = np.array([0.0, 0.0, 1.0, 1.0])
PSEUDO_PREDICTIONS = np.array([0.0, 1.0, 0.0, 1.0])


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


def class_shares(truths: np.ndarray, predictions: np.ndarray, totals: np.ndarray) -> list[Interval]:
    """Each class's share of a population, of which `totals` are predicted to be in each class.

    `truths` and `predictions` are the sample's classes, as places in `totals`.
    """
    population = int(totals.sum())
    one_hot = np.eye(len(totals))
    intervals = [
        _share(one_hot[truths, k], one_hot[predictions, k], totals[k] / population, population)
        for k in range(len(totals))
    ]
    total = sum(interval.estimate for interval in intervals)
    return [_around(interval.estimate / total, interval) for interval in intervals]


def sample_share(successes: int, sample: int, population: int) -> Interval:
    """From the sample alone."""
    truths = (np.arange(sample) < successes).astype(float)
    return _share(truths, np.zeros(sample), 0.0, population)


def _share(
    truths: np.ndarray, predictions: np.ndarray, predicted_share: float, population: int
) -> Interval:
    sample = len(truths)
    unseen = 1 - sample / population
    # Without the made-up observations, a sample with no disagreement would give a width of 0.
    padded_truths = np.concatenate([truths, PSEUDO_TRUTHS])
    padded_predictions = np.concatenate([predictions, PSEUDO_PREDICTIONS])

    # Power tuning: predictions count only as far as they go with the truth.
    weight = 0.0
    deviations = padded_predictions - padded_predictions.mean()
    if 0 < predicted_share < 1 and unseen > 0:
        weight = float(np.clip((deviations @ padded_truths) / (deviations @ deviations), 0, 1))

    estimate = weight * predicted_share + np.mean(truths - weight * predictions)
    residuals = padded_truths - weight * padded_predictions
    # The made-up observations say something only of the comments that were not seen.
    centre = estimate + unseen * (weight * predicted_share + residuals.mean() - estimate)
    degrees_of_freedom = len(residuals) - (2 if weight else 0)
    margin = Z * np.sqrt(unseen * residuals.var() / degrees_of_freedom)
    # A continuity correction: near a census, the whole margin is less than one comment.
    margin += 0.5 / population

    # What the sample has seen is certain.
    least = truths.sum() / population
    ends = np.clip([estimate, centre - margin, centre + margin], least, least + unseen)
    return _around(float(ends[0]), Interval(*ends.tolist()))


def _around(estimate: float, interval: Interval) -> Interval:
    return Interval(estimate, min(interval.low, estimate), max(interval.high, estimate))
