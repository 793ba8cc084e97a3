"""MACE (Hovy et al. 2013), with all restarts fitted side by side.

A worker either knows the true label and copies it, or spams by a strategy of their own.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import digamma

COMPETENCE_PRIOR = 0.5
STRATEGY_PRIOR = 10.0
EM_SMOOTHING = 0.01


@dataclass(frozen=True)
class MaceFit:
    posterior: np.ndarray  # items × labels
    competence: np.ndarray  # by worker: the probability of knowing
    log_likelihood: float


def fit_mace(
    items: np.ndarray,
    workers: np.ndarray,
    labels: np.ndarray,
    allowed: np.ndarray,
    *,
    variational: bool,
    restarts: int,
    iterations: int,
    seed: int,
) -> MaceFit:
    """Fit votes given as three arrays of codes, and keep the likeliest restart.

    `allowed` (items × labels) is all true but for control items, whose label is known.
    """
    item_count, label_count = allowed.shape
    worker_count = workers.max() + 1
    # From (label, worker) to (label, item): each step is then one sparse product.
    votes = sparse.csr_array(
        (np.ones(len(items)), (labels * item_count + items, labels * worker_count + workers)),
        shape=(label_count * item_count, label_count * worker_count),
    )
    cast = votes.sum(axis=0).reshape(label_count, worker_count, 1)
    ruled_out = np.where(allowed.T, 0, -np.inf)[..., None]

    # Restarts are drawn one by one, so that asking for more only adds to them.
    noise = (
        1 + 0.5 * np.random.default_rng(seed).random((restarts, worker_count, 2 + label_count)).T
    )
    # `competence` holds the probability of knowing, then that of spamming.
    competence, strategies = _normalise(noise[:2]), _normalise(noise[2:])
    for step in range(iterations + 1):
        knowing, spamming = competence[0], competence[1] * strategies
        gain = np.log1p(knowing / spamming).reshape(-1, restarts)
        scores = (votes @ gain).reshape(label_count, item_count, restarts) + ruled_out
        peak = scores.max(axis=0)
        weights = np.exp(scores - peak)
        posterior = _normalise(weights)
        if step == iterations:
            break
        agreed = (votes.T @ posterior.reshape(-1, restarts)).reshape(strategies.shape)
        known = agreed * knowing / (knowing + spamming)
        spammed = np.maximum(cast - known, 0)
        counts = np.stack([known.sum(axis=0), spammed.sum(axis=0)])
        if variational:
            competence = _expected(counts + COMPETENCE_PRIOR)
            strategies = _expected(spammed + STRATEGY_PRIOR)
        else:
            smoothing = EM_SMOOTHING / label_count
            competence, strategies = _normalise(counts + smoothing), _normalise(spammed + smoothing)

    evidence = peak + np.log(weights.sum(axis=0) / label_count)
    likelihood = evidence.sum(axis=0) + (cast * np.log(spamming)).sum(axis=(0, 1))
    best = likelihood.argmax()
    return MaceFit(
        posterior[..., best].T, _normalise(competence)[0, :, best], float(likelihood[best])
    )


def _normalise(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum(axis=0)


def _expected(counts: np.ndarray) -> np.ndarray:
    """exp E[log p] under a Dirichlet."""
    return np.exp(digamma(counts) - digamma(counts.sum(axis=0)))
