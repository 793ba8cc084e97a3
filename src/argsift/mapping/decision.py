"""From the classifier's probabilities to a stance and a confidence."""

import numpy as np
import pandas as pd
from scipy.special import softmax

from argsift.models.manifest import Manifest
from argsift.stances import CON, NONE, PRO, PROBABILITY_COLUMNS, STANCES


def decide(rows: pd.DataFrame, manifest: Manifest) -> pd.DataFrame:
    pro, con, _ = rows[PROBABILITY_COLUMNS].to_numpy().T
    is_argument = pro + con > manifest.argument_threshold
    rows = rows.assign(stance=np.where(is_argument, np.where(pro >= con, PRO, CON), NONE))
    return rows.assign(confidence=confidences(rows, manifest.temperature, manifest.none_bias))


def without_unsure(rows: pd.DataFrame, manifest: Manifest, min_confidence: float) -> pd.DataFrame:
    """An argument below `min_confidence` becomes `none`, and is marked `unsure`."""
    unsure = (rows["stance"] != NONE) & (rows["confidence"] < min_confidence)
    rows = rows.assign(stance=rows["stance"].mask(unsure, NONE), unsure=unsure)
    if unsure.any():
        rows["confidence"] = confidences(rows, manifest.temperature, manifest.none_bias)
    return rows


def confidences(rows: pd.DataFrame, temperature: float, none_bias: float) -> np.ndarray:
    """The calibrated probability of each row's `stance`."""
    chosen = pd.Index(STANCES).get_indexer(rows["stance"])
    return calibrated(rows, temperature, none_bias)[np.arange(len(rows)), chosen].round(4)


def calibrated(rows: pd.DataFrame, temperature: float, none_bias: float) -> np.ndarray:
    logits = np.log(rows[PROBABILITY_COLUMNS].to_numpy(float).clip(min=1e-12))
    return softmax(logits / temperature + none_bias * (np.array(STANCES) == NONE), axis=1)
