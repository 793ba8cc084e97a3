"""Scores of a map model on labelled sentences and comments."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from argsift.scoring.bootstrap import resample
from argsift.stances import ARGUMENT, CON, MIXED, NONE, PRO
from argsift_lab.evaluation.metrics import (
    calibration_error,
    classification_scores,
    extended_b_cubed,
    key_point_ari,
    with_singletons,
)
from argsift_lab.evaluation.resampled_metrics import adjusted_rand, share
from argsift_lab.evaluation.score_table import WHOLE_FOLD, Score, score_rows

AS_GIVEN, OFF_TOPIC, UNCLASSIFIED = "as_given", "off_topic", "unclassified"
WHOLE_COMMENTS, WITH_LABELS = "whole_comments", "with_labels"
MIN_FOR_A_SHARE = 20  # comments with a side
CONFIDENCES = [0, 0.6, 0.7, 0.8, 0.9]
CHANCE = {"right_position": 0.5, "right_side": 0.5, "ari": 0.0, "ari_within_sides": 0.0}


def score_map(mapped: pd.DataFrame) -> Iterator[Score]:
    """A map model's `predicted` stance and `cluster`, under each `wording` of the topics."""
    if "unit" in mapped:
        yield from _comments(mapped)
        return
    for (wording, topic), rows in mapped.groupby(["wording", "topic"]):
        if wording == OFF_TOPIC:
            yield from score_rows(0, topic, {"off_topic_none": (rows["predicted"] == NONE).mean()})
        elif wording == UNCLASSIFIED:
            yield from _aspects(topic, rows)
        elif wording == AS_GIVEN:
            yield from _sides(topic, rows, "")
            yield from _confidence(topic, rows)
            yield from _key_points(topic, rows.dropna(subset="point"))
        else:
            yield from _sides(topic, rows, f"_{wording}")


def _comments(mapped: pd.DataFrame) -> Iterator[Score]:
    """Most debates are too small to be scored alone, so their comments are pooled."""
    rows = mapped[mapped["wording"] == WHOLE_COMMENTS]
    sided, no_side = rows[rows["label"] != NONE], rows[rows["label"] == NONE]
    is_right = sided["label"] == sided["predicted"]
    by_side = [hits for _, hits in is_right.groupby(sided["label"])]
    resampled = [share(resample(len(hits), side), hits) for side, hits in enumerate(by_side)]
    scores = {
        "right_position": np.mean([hits.mean() for hits in by_side]),
        "given_no_side": sided["predicted"].isin([NONE, MIXED]).mean(),
        "no_side_none": no_side["predicted"].isin([NONE, MIXED]).mean(),
        "calibration_error": calibration_error(
            rows["confidence"], rows["label"] == rows["predicted"].replace(MIXED, NONE)
        ),
        **_share_errors(sided),
    }
    misfiled = mapped[mapped["wording"] == OFF_TOPIC]
    scores["off_topic_none"] = (misfiled["predicted"] == NONE).mean()
    taught = mapped[(mapped["wording"] == WITH_LABELS) & (mapped["label"] != NONE)]
    if len(taught) and (errors := (taught["untaught"] != taught["label"]).sum()):
        scores["errors_removed"] = 1 - (taught["predicted"] != taught["label"]).sum() / errors
    scores = {name: value for name, value in scores.items() if not np.isnan(value)}
    yield from score_rows(
        0, WHOLE_FOLD, scores, chance=CHANCE, right_position=np.mean(resampled, axis=0)
    )


def _share_errors(sided: pd.DataFrame) -> dict[str, float]:
    """The mean over the debates that are large enough or, if none is, that of all comments."""
    debates = [rows for _, rows in sided.groupby("topic") if len(rows) >= MIN_FOR_A_SHARE]
    labelled, predicted = [], []
    for rows in debates or [sided]:
        labelled.append((rows["label"] == PRO).mean())
        given = rows["predicted"][rows["predicted"].isin([PRO, CON])]
        predicted.append((given == PRO).mean() if len(given) else 0.5)
    return {
        "share_error": np.abs(np.subtract(labelled, predicted)).mean(),
        "share_error_even_guess": np.abs(np.subtract(labelled, 0.5)).mean(),
    }


def _sides(topic: object, rows: pd.DataFrame, suffix: str) -> Iterator[Score]:
    arguments = rows[rows["label"] != NONE]
    found = arguments[arguments["predicted"] != NONE]
    yield from score_rows(0, topic, {"found": len(found) / max(len(arguments), 1)}, suffix)
    if (rows["label"] == ARGUMENT).any():
        return
    is_right = found["label"] == found["predicted"] if len(found) else pd.Series([False])
    resampled = share(resample(len(is_right), topic), is_right)
    scores = {"right_side": is_right.mean()}
    if len(arguments) < len(rows):
        scores["macro_f1"] = classification_scores(rows["label"], rows["predicted"])["macro_f1"]
    yield from score_rows(0, topic, scores, suffix, CHANCE, right_side=resampled)


def _confidence(topic: object, rows: pd.DataFrame) -> Iterator[Score]:
    """`precision`: of the arguments kept, those with the right stance. `coverage`: those kept."""
    claimed = rows["predicted"] != NONE
    is_right = (rows["label"] == rows["predicted"]) | (claimed & (rows["label"] == ARGUMENT))
    raw = pd.Series([row[f"p_{row['predicted']}"] for _, row in rows.iterrows()], rows.index)
    scores = {
        "calibration_error": calibration_error(rows["confidence"], is_right),
        "calibration_error_raw": calibration_error(raw, is_right),
    }
    yield from score_rows(0, topic, scores)
    for lowest in CONFIDENCES:
        kept = claimed & (rows["confidence"] >= lowest)
        scores = {"coverage": kept.sum() / max(claimed.sum(), 1)}
        if kept.any():
            scores["precision"] = is_right[kept].mean()
        yield from score_rows(0, topic, scores, f"_from_{lowest}")


def _key_points(topic: object, rows: pd.DataFrame) -> Iterator[Score]:
    if len(rows):
        sides = [side for _, side in rows[rows["label"] != NONE].groupby("label")]
        by_side = [key_point_ari(side["point"], side["cluster"]) for side in sides]
        scores = {
            "ari": key_point_ari(rows["point"], rows["cluster"]),
            "ari_within_sides": float(np.mean(by_side)),
        }
        resampled = adjusted_rand(
            resample(len(rows), topic),
            rows["point"].to_numpy(),
            with_singletons(rows["cluster"]),
        )
        yield from score_rows(0, topic, scores, chance=CHANCE, ari=resampled)


def _aspects(topic: object, rows: pd.DataFrame) -> Iterator[Score]:
    """Arguments with no side, whose `point` may name several aspects, parted by `|`."""
    gold = rows["point"].str.get_dummies("|").to_numpy(bool)
    clusters = with_singletons(rows["cluster"])
    numbers = np.unique(clusters)
    hard = clusters[:, None] == numbers
    further = np.array([np.isin(numbers, own) for own in rows["further_clusters"]])
    yield from score_rows(0, topic, extended_b_cubed(gold, hard), "_hard")
    yield from score_rows(0, topic, extended_b_cubed(gold, hard | further), "_overlapping")
