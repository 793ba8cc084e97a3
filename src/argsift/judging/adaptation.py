"""Learning from the collection at hand: from its own likenesses, and from given positions.

`groups` numbers the distinct texts, with one number for all copies of a form letter. Each group
counts once, and none is ever predicted by a model that learned from it.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

MIN_GROUPS_TO_SELF_TRAIN = 30
RIDGE_PENALTY = 2.0
SELF_TRAINING_WEIGHT = 3.0

MIN_GROUPS_TO_TEACH = 10
MAX_GROUPS_TO_TEACH = 5_000
FOLDS = 5
# Standard deviations of the Gaussian priors. With 0 for the vector, only the balance is learned.
VECTOR_PRIORS = (0.0, 2.0, 5.0)
INTERCEPT_PRIOR, SLOPE_PRIOR = 1.0, 0.5


class Taught(NamedTuple):
    log_odds: np.ndarray
    helps: bool  # if not, `log_odds` are as they were


def self_trained(log_odds: np.ndarray, vectors: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each comment moves towards the side that the model gives to comments like it.

    A ridge regression predicts a group's lean from the others'. It has no intercept, so the
    collection's majority pulls no one.
    """
    _, places, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) < MIN_GROUPS_TO_SELF_TRAIN:
        return log_odds
    leans = np.bincount(places, np.tanh(log_odds / 2)) / sizes
    leans -= leans.mean()
    features = np.zeros((len(sizes), vectors.shape[1]))
    np.add.at(features, places, vectors)
    features /= sizes[:, None]
    features -= features.mean(axis=0)

    inverse = np.linalg.inv(features.T @ features + RIDGE_PENALTY * np.eye(features.shape[1]))
    fitted = features @ (inverse @ (features.T @ leans))
    leverages = np.vecdot(features @ inverse, features)
    left_out = (fitted - leverages * leans) / (1 - leverages)
    return log_odds + SELF_TRAINING_WEIGHT * left_out[places]


def taught(
    log_odds: np.ndarray, vectors: np.ndarray, groups: np.ndarray, targets: np.ndarray
) -> Taught:
    """`log_odds`, corrected by a logistic regression on the `targets` that are not NaN.

    Cross-validation chooses how far the vectors count, and whether to correct at all.
    """
    known = np.flatnonzero(~np.isnan(targets))
    # One example for each group and target. Sorting makes it the same one in any order of rows.
    known = known[np.lexsort((log_odds[known], targets[known], groups[known]))]
    examples = known[np.unique(2 * groups[known] + targets[known], return_index=True)[1]]
    examples = examples[:MAX_GROUPS_TO_TEACH]
    if len(examples) < MIN_GROUPS_TO_TEACH:
        return Taught(log_odds, False)

    centred = (vectors - vectors[examples].mean(axis=0)).astype(np.float64)
    features = np.column_stack([np.ones(len(log_odds)), log_odds, centred])
    # Folds take the known groups in turn, so that they are of one size.
    folds = np.searchsorted(np.unique(groups[known]), groups) % FOLDS

    def fit(rows: np.ndarray, prior: float) -> np.ndarray:
        return _corrections(features[rows], log_odds[rows], targets[rows], prior)

    def cross_fitted(prior: float) -> np.ndarray:
        corrected = log_odds.copy()
        for fold in range(FOLDS):
            rows = known[folds[known] == fold]
            corrected[rows] += features[rows] @ fit(examples[folds[examples] != fold], prior)
        return corrected

    def loss(candidate: np.ndarray) -> float:
        return _negative_log_likelihood(candidate[examples], targets[examples])

    candidates = {prior: cross_fitted(prior) for prior in VECTOR_PRIORS}
    best = min(candidates, key=lambda prior: loss(candidates[prior]))
    if loss(candidates[best]) >= loss(log_odds):
        return Taught(log_odds, False)
    corrected = log_odds + features @ fit(examples, best)
    corrected[known] = candidates[best][known]
    return Taught(corrected, True)


def _corrections(
    features: np.ndarray, log_odds: np.ndarray, targets: np.ndarray, vector_prior: float
) -> np.ndarray:
    """The likeliest weights under Gaussian priors at zero, where the model is left as it is."""
    from scipy.optimize import minimize  # slow to import, and most maps have no labels

    scales = np.full(features.shape[1], vector_prior)
    scales[:2] = INTERCEPT_PRIOR, SLOPE_PRIOR
    scaled = features * scales

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        corrected = log_odds + scaled @ weights
        loss = _negative_log_likelihood(corrected, targets) + weights @ weights / 2
        return loss, scaled.T @ (expit(corrected) - targets) + weights

    return scales * minimize(objective, np.zeros(len(scales)), jac=True, method="L-BFGS-B").x


def _negative_log_likelihood(log_odds: np.ndarray, targets: np.ndarray) -> float:
    return float((np.logaddexp(0, log_odds) - targets * log_odds).sum())
