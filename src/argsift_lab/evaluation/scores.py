"""Scoring a classifier's or a similarity system's test rows, by fold and topic."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from argsift.scoring import f_scores
from argsift.scoring.bootstrap import resample
from argsift_lab.evaluation.metrics import (
    SIMILAR_OR_NOT,
    classification_scores,
    correlations,
    pair_f_scores,
)
from argsift_lab.evaluation.resampled_metrics import macro_f1, share, spearman
from argsift_lab.evaluation.score_table import (
    WHOLE_FOLD,
    Score,
    score_rows,
)
from argsift_lab.evaluation.thresholds import OVERLAPPING, ScoredTopic

UNCORRELATED = {"pearson": 0.0, "spearman": 0.0}


def score_classifier(test: pd.DataFrame) -> Iterator[Score]:
    """A fold's score pools its sentences, as IBM's accuracy does; topics are given beside it.

    If any test sentence was `seen` in training, `macro_f1_unseen` leaves those out.
    """
    for fold, rows in test.groupby("fold"):
        gold, predicted = rows["label"], rows["predicted"]
        resamples = resample(len(rows), fold)
        yield from score_rows(
            fold,
            WHOLE_FOLD,
            classification_scores(gold, predicted),
            chance=_by_guessing(gold),
            macro_f1=macro_f1(resamples, gold, predicted),
            accuracy=share(resamples, gold == predicted),
        )
        for topic, part in rows.groupby("topic"):
            yield from score_rows(
                fold, topic, classification_scores(part["label"], part["predicted"])
            )
    if test["seen"].any():
        yield from _score_unseen(test[~test["seen"]])


def _score_unseen(unseen: pd.DataFrame) -> Iterator[Score]:
    for fold, rows in unseen.groupby("fold"):
        gold, predicted = rows["label"], rows["predicted"]
        scores = {"macro_f1": classification_scores(gold, predicted)["macro_f1"]}
        resampled = macro_f1(resample(len(rows), fold), gold, predicted)
        yield from score_rows(
            fold, WHOLE_FOLD, scores, "_unseen", _by_guessing(gold), macro_f1=resampled
        )


def score_similarity(test: pd.DataFrame, thresholds: pd.DataFrame) -> Iterator[Score]:
    """`thresholds` has the chosen `threshold` of each `fold` and `mode`."""
    for (fold, topic), pairs in test.groupby(["fold", "topic"]):
        rows = pairs.dropna(subset="score")
        gold, predicted = rows["score"], rows["prediction"]
        resamples = resample(len(rows), fold, topic)
        resampled = spearman(resamples, gold.to_numpy(), predicted.to_numpy())
        yield from score_rows(
            fold, topic, correlations(gold, predicted), chance=UNCORRELATED, spearman=resampled
        )
        chosen = thresholds[thresholds["fold"] == fold]
        if chosen.empty:
            continue
        scored = ScoredTopic(pairs)
        chance = {"f_mean": _by_guessing(pd.Series(scored.similar), SIMILAR_OR_NOT)["macro_f1"]}
        for mode, threshold in zip(chosen["mode"], chosen["threshold"], strict=True):
            decisions = scored.predicted(mode, threshold)
            scores = pair_f_scores(scored.similar, decisions)
            if mode == OVERLAPPING:
                scores["clusters_each"] = scored.memberships(mode, threshold).sum(axis=1).mean()
            f_mean = macro_f1(resamples, scored.similar, decisions, SIMILAR_OR_NOT)
            yield from score_rows(fold, topic, scores, f"_{mode}", chance, f_mean=f_mean)


def _by_guessing(gold: pd.Series, labels: Sequence[object] = ()) -> dict[str, float]:
    """The scores of giving each row any of the labels with equal chance."""
    labels = labels or sorted(set(gold))
    counts = [(gold == label).sum() for label in labels]
    expected = np.outer(counts, np.full(len(labels), 1 / len(labels)))
    return {"macro_f1": float(f_scores.macro_f1(expected)), "accuracy": 1 / len(labels)}
