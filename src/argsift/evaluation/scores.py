"""From predictions to the score table.

Each scorer yields a row a fold, topic and metric. `summarise` averages over a fold's topics,
then over folds, then over seeds.
"""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from argsift.evaluation.metrics import (
    classification_scores,
    correlations,
    key_point_ari,
    pair_f_scores,
)
from argsift.stances import NONE

Score = dict[str, Any]
KEY = ["name", "corpus", "protocol", "system", "metric"]
SCORE_COLUMNS = [*KEY[1:], "value", "folds", "seeds", "seed_values", "sd", "name"]
WHOLE_FOLD = ""
AS_GIVEN, OFF_TOPIC = "as_given", "off_topic"


def _rows(fold: object, topic: object, scores: dict[str, float], suffix: str = "") -> list[Score]:
    return [
        {"fold": fold, "topic": topic, "metric": metric + suffix, "value": value}
        for metric, value in scores.items()
    ]


def score_classifier(test: pd.DataFrame) -> Iterator[Score]:
    """A fold's score pools its sentences, as IBM's accuracy does; topics are given beside it."""
    for fold, rows in test.groupby("fold"):
        for topic, part in [(WHOLE_FOLD, rows), *rows.groupby("topic")]:
            yield from _rows(fold, topic, classification_scores(part["label"], part["predicted"]))


def score_similarity(
    test: pd.DataFrame, thresholds: dict[Any, float], clusters: pd.DataFrame
) -> Iterator[Score]:
    """`thresholds` are the folds' for pairs; `clusters` come from `cluster_fold`."""
    for (fold, topic), rows in test.dropna(subset="score").groupby(["fold", "topic"]):
        yield from _rows(fold, topic, correlations(rows["score"], rows["prediction"]))
        if fold in thresholds:
            here = clusters[(clusters["fold"] == fold) & (clusters["topic"] == topic)]
            cluster_of = here.set_index("sentence")["cluster"]
            decisions = {
                "_pairs": rows["prediction"].astype(float) > thresholds[fold],
                "_clustered": rows["sentence_1"].map(cluster_of)
                == rows["sentence_2"].map(cluster_of),
            }
            for suffix, predicted in decisions.items():
                scores = pair_f_scores(rows["similar"].to_numpy(bool), predicted.to_numpy())
                yield from _rows(fold, topic, scores, suffix)


def score_map(mapped: pd.DataFrame) -> Iterator[Score]:
    """A map model's `predicted` stance and `cluster`, under each `wording` of the topics."""
    for (wording, topic), rows in mapped.groupby(["wording", "topic"]):
        if wording == OFF_TOPIC:
            yield from _rows(0, topic, {"off_topic_none": (rows["predicted"] == NONE).mean()})
            continue
        arguments = rows[rows["label"] != NONE]
        found = arguments[arguments["predicted"] != NONE]
        scores = {
            "found": len(found) / max(len(arguments), 1),
            "right_side": (found["label"] == found["predicted"]).sum() / max(len(found), 1),
        }
        if len(arguments) < len(rows):
            scores["macro_f1"] = classification_scores(rows["label"], rows["predicted"])["macro_f1"]
        if wording == AS_GIVEN and rows["point"].notna().any():
            scores["ari"] = key_point_ari(rows["point"], rows["cluster"])
            sides = [side for _, side in arguments.groupby("label")]
            by_side = [key_point_ari(side["point"], side["cluster"]) for side in sides]
            scores["ari_within_sides"] = sum(by_side) / len(by_side)
        yield from _rows(0, topic, scores, "" if wording == AS_GIVEN else f"_{wording}")


def summarise(scores: pd.DataFrame) -> pd.DataFrame:
    pooled = scores["topic"] == WHOLE_FOLD
    scores = scores[pooled | ~scores["name"].isin(scores["name"][pooled])]
    folds = scores.groupby([*KEY, "seed", "fold"], sort=False, dropna=False)["value"].mean()
    seeds = folds.groupby([*KEY, "seed"], sort=False, dropna=False).agg(["mean", "size"])
    table = seeds.reset_index().groupby(KEY, sort=False)
    summary = table.agg(
        value=("mean", "mean"),
        folds=("size", "max"),
        seeds=("mean", "size"),
        seed_values=("seed", " ".join),
        sd=("mean", "std"),
    )
    return summary.reset_index()[SCORE_COLUMNS].round(4)
