"""From a table of votes to one label per item."""

import logging
import math
from dataclasses import dataclass

import krippendorff
import numpy as np
import pandas as pd
from scipy.stats import entropy

from argsift.crowd.mace import fit_mace
from argsift.crowd.options import VoteOptions
from argsift.errors import InputError
from argsift.text.spelling import spelling_key

MAX_LABELS = 100
MAX_CELLS = 100_000_000
TIE_DECIMALS = 9
MAX_NAMED = 5


@dataclass(frozen=True)
class Consolidation:
    """What the votes come to.

    labels: `item`, `label` and `confidence`. `label` is null where the threshold drops it.
    workers: `worker`, `votes` and `competence`.
    alpha: Krippendorff's alpha of the votes (nominal), or None where it is undefined.
    """

    labels: pd.DataFrame
    workers: pd.DataFrame
    alpha: float | None


def consolidate_votes(
    votes: pd.DataFrame, options: VoteOptions, controls: pd.DataFrame | None = None
) -> Consolidation:
    """A tie goes to the label that sorts first. Row order does not change the result."""
    _warn_of_twins(votes)
    items, item_names = pd.factorize(votes["item"], sort=True)
    workers, worker_names = pd.factorize(votes["worker"], sort=True)
    labels, label_names = pd.factorize(_one_spelling(votes["label"]), sort=True)
    _check_size(len(item_names) + len(worker_names), len(label_names), options.restarts)
    counts = np.zeros((len(item_names), len(label_names)))
    np.add.at(counts, (items, labels), 1)
    allowed = _allowed_labels(controls, item_names, label_names)

    if options.method == "majority":
        support = np.where(allowed.all(axis=1, keepdims=True), counts, allowed)
        posterior = support / support.sum(axis=1, keepdims=True)
        agrees = posterior.argmax(axis=1)[items] == labels
        competence = np.bincount(workers, agrees) / np.bincount(workers)
    else:
        fit = fit_mace(
            items,
            workers,
            labels,
            allowed,
            variational=options.method == "mace",
            restarts=options.restarts,
            iterations=options.iterations,
            seed=options.seed,
        )
        posterior, competence = fit.posterior, fit.competence

    entropies = entropy(posterior, axis=1).round(TIE_DECIMALS)
    kept_count = max(1, math.ceil(round(options.threshold * len(entropies), TIE_DECIMALS)))
    chosen = pd.Series(label_names[posterior.round(TIE_DECIMALS).argmax(axis=1)])
    table = pd.DataFrame(
        {
            "item": item_names,
            "label": chosen.where(entropies <= np.sort(entropies)[kept_count - 1]),
            "confidence": posterior.max(axis=1).round(6),
        }
    )
    return Consolidation(
        table.iloc[pd.unique(items)].reset_index(drop=True),
        pd.DataFrame(
            {
                "worker": worker_names,
                "votes": np.bincount(workers),
                "competence": competence.round(6),
            }
        ),
        _alpha(counts),
    )


def _warn_of_twins(votes: pd.DataFrame) -> None:
    """`Ann` and `ann` may be one worker, but some platforms' ids do differ only in case."""
    for column in ("worker", "item"):
        names = pd.Series(votes[column].unique()).astype(str).sort_values()
        keys = names.str.strip().str.casefold()
        has_twin = keys.duplicated(keep=False)
        twins = [
            " and ".join(map(repr, spellings))
            for _, spellings in names[has_twin].groupby(keys[has_twin])
        ]
        if twins:
            more = f"; {len(twins) - MAX_NAMED:,} more" if len(twins) > MAX_NAMED else ""
            logging.getLogger("argsift").warning(
                f"These differ only in case or spaces, and count as different {column}s: "
                f"{'; '.join(twins[:MAX_NAMED])}{more}. If they are one {column}, spell them alike."
            )


def _one_spelling(labels: pd.Series) -> pd.Series:
    """`Yes` and `yes` are one label, spelled the commoner way."""
    spellings = labels.value_counts().sort_index().sort_values(kind="stable").index
    return labels.map(spelling_key).map({spelling_key(one): one for one in spellings})


def _allowed_labels(controls: pd.DataFrame | None, items: pd.Index, labels: pd.Index) -> np.ndarray:
    allowed = np.ones((len(items), len(labels)), dtype=bool)
    if controls is None:
        return allowed
    rows = items.get_indexer(controls["item"])
    columns = labels.map(spelling_key).get_indexer(controls["label"].map(spelling_key))
    for name, codes in (("item", rows), ("label", columns)):
        if len(unknown := controls[name][codes < 0]):
            raise InputError(f"The control {name} {unknown.iloc[0]!r} is not among the votes.")
    allowed[rows] = False
    allowed[rows, columns] = True
    if len(conflicting := controls["item"][allowed[rows].sum(axis=1) > 1]):
        raise InputError(f"The control item {conflicting.iloc[0]!r} has two labels.")
    return allowed


def _alpha(counts: np.ndarray) -> float | None:
    counts = counts[counts.sum(axis=1) > 1]
    counts = counts[:, counts.any(axis=0)]
    if counts.shape[1] < 2:
        return None
    return float(krippendorff.alpha(value_counts=counts, level_of_measurement="nominal"))


def _check_size(items_and_workers: int, labels: int, restarts: int) -> None:
    if labels > MAX_LABELS:
        raise InputError(
            f"The votes have {labels:,} different labels; the limit is {MAX_LABELS}. "
            "Is `label` the right column?"
        )
    if items_and_workers * labels * max(labels, restarts) > MAX_CELLS:
        raise InputError(
            f"{items_and_workers:,} items and workers with {labels} labels and {restarts} restarts "
            "need too much memory. Use fewer restarts, or split the votes."
        )
