"""Tuning a map model's thresholds and confidence on debates that it was not trained on."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_expit, logit

from argsift.judging.evidence import gather_evidence
from argsift.judging.sentence_sides import calibrated, decide
from argsift.models.protocol import Model
from argsift.models.thresholds import Thresholds
from argsift.stances import ARGUMENT, CON, NONE, PRO, STANCES
from argsift_lab.evaluation.metrics import classification_scores
from argsift_lab.evaluation.options import Tuning
from argsift_lab.evaluation.thresholds import best_threshold
from argsift_lab.export.measuring import split_comments

ARGUMENT_THRESHOLDS = Tuning(lowest=0.2, highest=0.8, step=0.02, smoothing=0.06)
POSITION_THRESHOLDS = Tuning(lowest=0.1, highest=0.8, step=0.02, smoothing=0.06)
# Of the replies to a question, about this share take no side. Newspaper comments have more.
NO_SIDE_SHARE = 0.1
MIN_DEBATE = 20  # comments; smaller debates are pooled
BOUNDS = [(0.25, 5), (-3, 3)]  # of a temperature and a bias


def tune_thresholds(model: Model, rows: pd.DataFrame) -> Thresholds:
    """Tunes on the rows for `stance`, and on those for `position` if there are any."""
    classified = classify_labelled(model, rows[rows["tunes"] == "stance"])
    tuned = calibrate(classified) | {"argument_threshold": tune_argument_threshold(classified)}
    if len(comments := rows[rows["tunes"] == "position"]):
        tuned |= tune_positions(read_labelled(model, comments))
    return Thresholds(**tuned)


def classify_labelled(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    pairs = list(zip(rows["topic"], rows["sentence"], strict=True))
    return model.classifier.classify(pairs).assign(label=rows["label"].to_numpy())


def read_labelled(model: Model, comments: pd.DataFrame) -> pd.DataFrame:
    """Each comment's `log_odds` and `p_side`, beside its `topic` and `label`."""
    sentences = split_comments(comments).assign(is_foreign=False)
    sentences["claim"] = sentences["comment"].map(comments["topic"])
    return gather_evidence(sentences, model, whole=True).comments.join(comments[["topic", "label"]])


def calibrate(classified: pd.DataFrame) -> dict[str, float]:
    """The temperature and the bias on `none` under which the labels are likeliest."""
    labels, stances = classified["label"].to_numpy()[:, None], np.array(STANCES)
    accepted = (labels == stances) | ((labels == ARGUMENT) & (stances != NONE))

    def negative_log_likelihood(values: np.ndarray) -> float:
        likelihoods = (calibrated(classified, *values) * accepted).sum(axis=1)
        return -np.log(likelihoods.clip(min=1e-6)).mean()

    temperature, bias = minimize(negative_log_likelihood, [1.0, 0.0], bounds=BOUNDS).x.round(3)
    return {"temperature": float(temperature), "none_bias": float(bias)}


def tune_argument_threshold(classified: pd.DataFrame) -> float:
    """For the macro-F1 of argument against none."""
    sideless = {PRO: ARGUMENT, CON: ARGUMENT}
    gold = classified["label"].replace(sideless)
    scores = []
    for threshold in ARGUMENT_THRESHOLDS.thresholds:
        predicted = decide(classified, Thresholds(argument_threshold=threshold))["stance"]
        scores.append(classification_scores(gold, predicted.replace(sideless))["macro_f1"])
    return best_threshold(scores, ARGUMENT_THRESHOLDS)


def tune_positions(comments: pd.DataFrame) -> dict[str, float]:
    """Tunes for the truest shares, then the likeliest labels, at `NO_SIDE_SHARE`."""
    has_side = (comments["label"] != NONE).to_numpy()
    weights = np.where(
        has_side,
        (1 - NO_SIDE_SHARE) / max(has_side.sum(), 1),
        NO_SIDE_SHARE / max((~has_side).sum(), 1),
    )
    for_label = comments["log_odds"].to_numpy() * np.where(comments["label"] == CON, -1, 1)
    p_side = comments["p_side"].to_numpy().clip(1e-6, 1 - 1e-6)
    scores = [-_share_error(comments, weights, one) for one in POSITION_THRESHOLDS.thresholds]

    def negative_log_likelihood(values: np.ndarray) -> float:
        temperature, bias = values
        any_side = logit(p_side) / temperature - bias
        of_sides = log_expit(any_side) + log_expit(for_label / temperature)
        return -weights @ np.where(has_side, of_sides, log_expit(-any_side))

    temperature, bias = minimize(negative_log_likelihood, [1.0, 0.0], bounds=BOUNDS).x.round(3)
    return {
        "position_threshold": best_threshold(scores, POSITION_THRESHOLDS),
        "position_temperature": float(temperature),
        "position_none_bias": float(bias),
    }


def _share_error(comments: pd.DataFrame, weights: np.ndarray, threshold: float) -> float:
    """Returns how much of a debate must change position to make its three shares true."""
    sides = np.where(comments["log_odds"] >= 0, PRO, CON)
    predicted = np.where(comments["p_side"] > threshold, sides, NONE)
    topics = comments["topic"]
    debates = topics.where(topics.map(topics.value_counts()) >= MIN_DEBATE, "").to_numpy()
    gaps = [
        weights * ((predicted == stance).astype(int) - (comments["label"] == stance).to_numpy())
        for stance in STANCES
    ]
    return pd.DataFrame(np.column_stack(gaps)).groupby(debates).sum().abs().to_numpy().sum() / 2
