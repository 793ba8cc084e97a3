"""Tuning a map model's thresholds and confidence on topics that it was not trained on."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from argsift.clustering.vectors import cluster_vectors
from argsift.mapping.decision import calibrated, decide
from argsift.models.model import MapModel
from argsift.stances import ARGUMENT, CON, NONE, PRO, STANCES
from argsift_lab.evaluation.metrics import classification_scores, key_point_ari
from argsift_lab.evaluation.options import Tuning
from argsift_lab.evaluation.thresholds import best_threshold

ARGUMENT_THRESHOLDS = Tuning(lowest=0.2, highest=0.8, step=0.02, smoothing=0.06)
CLUSTER_THRESHOLDS = Tuning(lowest=0, highest=0.9, step=0.01, smoothing=0.03)


def classify_labelled(model: MapModel, rows: pd.DataFrame) -> pd.DataFrame:
    return pd.concat(
        decide(model.classify(str(topic), list(part["sentence"])), model.manifest).assign(
            label=part["label"].to_numpy()
        )
        for topic, part in rows.groupby("topic")
    )


def calibrate(classified: pd.DataFrame) -> dict[str, float]:
    """The temperature and the bias on `none` under which the labels are likeliest."""
    labels, stances = classified["label"].to_numpy()[:, None], np.array(STANCES)
    accepted = (labels == stances) | ((labels == ARGUMENT) & (stances != NONE))

    def surprise(values: np.ndarray) -> float:
        likelihoods = (calibrated(classified, *values) * accepted).sum(axis=1)
        return -np.log(likelihoods.clip(min=1e-6)).mean()

    best = minimize(surprise, [1.0, 0.0], bounds=[(0.25, 5), (-3, 3)]).x.round(3)
    return {"temperature": float(best[0]), "none_bias": float(best[1])}


def tune_argument_threshold(model: MapModel, classified: pd.DataFrame) -> float:
    """For the macro-F1 of argument against none."""
    sideless = {PRO: ARGUMENT, CON: ARGUMENT}
    gold = classified["label"].replace(sideless)
    scores = []
    for threshold in ARGUMENT_THRESHOLDS.thresholds:
        manifest = model.manifest.model_copy(update={"argument_threshold": threshold})
        predicted = decide(classified, manifest)["stance"].replace(sideless)
        scores.append(classification_scores(gold, predicted))
    return best_threshold([score["macro_f1"] for score in scores], ARGUMENT_THRESHOLDS)


def tune_cluster_threshold(model: MapModel, rows: pd.DataFrame) -> float:
    """For the ARI against key points, with each side of a topic weighted by its size.

    Sides are scored apart: over a whole topic, one cluster a side already has an ARI near .4.
    """
    curves, weights = [], []
    for (topic, _), side in rows[rows["label"] != NONE].groupby(["topic", "label"]):
        if side["point"].notna().any():
            vectors = model.vectors(str(topic), list(side["sentence"]))
            levels = cluster_vectors(vectors, CLUSTER_THRESHOLDS.thresholds[::-1])[::-1]
            curves.append([key_point_ari(side["point"], pd.Series(level)) for level in levels])
            weights.append(side["point"].count())
    return best_threshold(list(np.average(curves, axis=0, weights=weights)), CLUSTER_THRESHOLDS)
