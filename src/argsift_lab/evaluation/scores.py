"""From predictions to the score table.

Each scorer yields a row a fold, topic and metric, with a headline metric's `resampled` values.
`summarise` averages over a fold's topics, then over folds, then over seeds.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from argsift_lab.evaluation.bootstrap import interval, macro_f1, resample, share, spearman
from argsift_lab.evaluation.metrics import classification_scores, correlations, pair_f_scores
from argsift_lab.evaluation.thresholds import OVERLAPPING, ScoredTopic

Score = dict[str, Any]
KEY = ["name", "corpus", "protocol", "system", "metric"]
SCORE_COLUMNS = [*KEY[1:], "value", "folds", "seeds", "seed_values", "sd", "name", "low", "high"]
WHOLE_FOLD = ""


def score_rows(
    fold: object,
    topic: object,
    scores: Mapping[str, float],
    suffix: str = "",
    **resampled: np.ndarray,
) -> list[Score]:
    return [
        {"fold": fold, "topic": topic, "metric": metric + suffix, "value": value}
        | {"resampled": resampled.get(metric)}
        for metric, value in scores.items()
    ]


def score_classifier(test: pd.DataFrame) -> Iterator[Score]:
    """A fold's score pools its sentences, as IBM's accuracy does; topics are given beside it."""
    for fold, rows in test.groupby("fold"):
        gold, predicted, draws = (
            rows["label"],
            rows["predicted"],
            resample(len(rows), fold),
        )
        yield from score_rows(
            fold,
            WHOLE_FOLD,
            classification_scores(gold, predicted),
            macro_f1=macro_f1(draws, gold.to_numpy(), predicted.to_numpy()),
            accuracy=share(draws, gold == predicted),
        )
        for topic, part in rows.groupby("topic"):
            yield from score_rows(
                fold, topic, classification_scores(part["label"], part["predicted"])
            )


def score_similarity(test: pd.DataFrame, thresholds: pd.DataFrame) -> Iterator[Score]:
    """`thresholds` has the chosen `threshold` of each `fold` and `mode`."""
    for (fold, topic), pairs in test.groupby(["fold", "topic"]):
        rows = pairs.dropna(subset="score")
        gold, predicted = rows["score"], rows["prediction"]
        draws = resample(len(rows), fold, topic)
        ranks = spearman(draws, gold.to_numpy(), predicted.to_numpy())
        yield from score_rows(fold, topic, correlations(gold, predicted), spearman=ranks)
        chosen = thresholds[thresholds["fold"] == fold]
        if chosen.empty:
            continue
        scored = ScoredTopic(pairs)
        for mode, threshold in zip(chosen["mode"], chosen["threshold"], strict=True):
            guess = scored.predicted(mode, threshold)
            scores = pair_f_scores(scored.similar, guess)
            if mode == OVERLAPPING:
                scores["clusters_each"] = scored.memberships(mode, threshold).sum(axis=1).mean()
            f_mean = macro_f1(draws, scored.similar, guess, labels=[True, False])
            yield from score_rows(fold, topic, scores, f"_{mode}", f_mean=f_mean)


def summarise(scores: pd.DataFrame) -> pd.DataFrame:
    pooled = scores["topic"] == WHOLE_FOLD
    scores = scores[pooled | ~scores["name"].isin(scores["name"][pooled])]
    summary = []
    for key, rows in scores.groupby(KEY, sort=False):
        rows = rows.reset_index(drop=True)
        seeds = _seed_means(rows, rows["value"])
        entry = dict(zip(KEY, key, strict=True)) | {
            "value": seeds.mean(),
            "folds": rows.groupby("seed")["fold"].nunique().max(),
            "seeds": len(seeds),
            "seed_values": " ".join(seeds.index),
            "sd": seeds.std(),
        }
        if rows["resampled"].notna().all():
            resampled = _seed_means(rows, pd.DataFrame(np.stack(rows["resampled"]))).mean()
            entry |= interval(resampled)
        summary.append(entry)
    return pd.DataFrame(summary, columns=SCORE_COLUMNS).round(4)


def _seed_means(rows: pd.DataFrame, values: pd.Series | pd.DataFrame) -> Any:
    folds = values.groupby([rows["seed"], rows["fold"]], sort=False).mean()
    return folds.groupby(level="seed", sort=False).mean()
