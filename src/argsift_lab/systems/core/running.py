"""Training a system on each fold, and predicting the fold's dev and test rows."""

from pathlib import Path

import numpy as np
import pandas as pd

from argsift.errors import InputError
from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.systems.core.pairs import pairs_to_score, require_dev_pairs, without_training
from argsift_lab.systems.core.protocol import System
from argsift_lab.systems.core.resuming import predict_folds

GOLD_COLUMNS = ["label", "point", "score", "similar"]


def run_system(
    system: System, folds: pd.DataFrame, seed: int, out: Path, inputs: object = None
) -> None:
    """`inputs` identifies whatever else the predictions depend on, such as a model's files."""
    if system.learns:
        require_dev_pairs(folds, f"The split of {out.name.split('.')[0]}")
    seeds = system.seeds(seed)

    def predict(fold: pd.DataFrame) -> pd.DataFrame:
        if len(seeds) == 1:
            return predict_fold(system, fold, seed)
        # The file's name has only the first seed, so a column tells the runs apart.
        return pd.concat(predict_fold(system, fold, each).assign(seed=each) for each in seeds)

    predict_folds(folds, (system.recipe, seed, inputs), predict, out)


def predict_fold(system: System, fold: pd.DataFrame, seed: int) -> pd.DataFrame:
    """The dev and test rows, with the stances' probabilities or a pair's `prediction`.

    A sentence's text is left out, since its corpus may be restricted. `row` is its place in the
    split, and `seen` says whether the fold also trained on it, under any topic.
    """
    if not system.learns:
        fold = without_training(fold)
    training = fold[fold["role"] == "train"]
    rows = fold[fold["role"] != "train"].copy()
    if system.task == "classification":
        columns: str | list[str] = PROBABILITY_COLUMNS
        shape: tuple[int, ...] = (len(rows), len(PROBABILITY_COLUMNS))
    else:
        rows = pairs_to_score(rows) if system.clustered else rows
        columns, shape = "prediction", (len(rows),)

    unlabelled = rows.drop(columns=GOLD_COLUMNS, errors="ignore")
    predictions = np.asarray(system.predict(training, unlabelled, seed))
    name = type(system).__name__
    if predictions.shape != shape:
        raise InputError(f"{name}.predict returned the shape {predictions.shape}, not {shape}.")
    if not np.isfinite(predictions).all():
        raise InputError(f"{name} predicted NaN or infinity. If it diverged, lower its rate.")
    rows[columns] = predictions
    if system.task == "similarity":
        return rows.assign(clustered=system.clustered)
    seen = rows["sentence"].isin(training["sentence"])
    return rows.drop(columns="sentence").assign(row=rows.index, seen=seen)
