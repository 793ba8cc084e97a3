"""Score every run on its test rows: the tables, and DVC's metrics and plots."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from argsift.storage.files import write_json
from argsift_lab.evaluation.decision import with_tuned_weight
from argsift_lab.evaluation.differences import identities_of_folds, paired_differences
from argsift_lab.evaluation.map_scores import score_map
from argsift_lab.evaluation.metrics import with_decisions
from argsift_lab.evaluation.score_table import (
    KEY,
    WHOLE_FOLD,
    Score,
    read_scores,
    score_rows,
    summarise,
    write_scores,
)
from argsift_lab.evaluation.scores import score_classifier, score_similarity
from argsift_lab.evaluation.transitivity import transitivity
from stages.runs import matching, read_runs, stack, study_names
from stages.script import run

BY_TOPIC = [*KEY, "seed", "fold", "topic", "value"]


class Scored(NamedTuple):
    by_topic: pd.DataFrame
    decisions: pd.DataFrame  # the classifiers' `label` and `predicted` for each test row


def main(plan: Path, thresholds: Path, out: Path) -> None:
    curves = pd.read_parquet(thresholds)
    scored = score_runs(plan, curves)
    studies = [read_scores(out / "study" / name / "scores.csv") for name in study_names(out)]
    table = pd.concat([summarise(scored.by_topic), *studies])
    mean_curves = curves.groupby(["name", "mode", "threshold"], as_index=False)["f_mean"].mean()
    write_scores(out / "scores.csv", table)
    write_scores(out / "differences.csv", paired_differences(scored.by_topic))
    write_scores(out / "topic_scores.csv", scored.by_topic[BY_TOPIC].round(4))
    write_scores(out / "plots/thresholds.csv", mean_curves.round(4))
    write_scores(out / "plots/confusion.csv", scored.decisions)
    metrics = {
        name: dict(zip(_metric_names(rows), rows["value"], strict=True))
        for name, rows in table.groupby("name")
    }
    write_json(out / "metrics.json", metrics)


def score_runs(plan: Path, curves: pd.DataFrame) -> Scored:
    scores, decisions = [], []
    for entry, rows in read_runs(plan):
        own = {"name": entry["name"], "seed": entry["seed"]}
        if entry["task"] == "classification":
            if entry["decision_rule"]:
                rows = pd.concat(with_tuned_weight(fold) for _, fold in rows.groupby("fold"))
            test = with_decisions(matching(rows, role="test"))
            found = score_classifier(test)
            decisions.append(test.assign(**own))
        elif entry["task"] == "similarity":
            chosen = matching(curves, **own, chosen=True)
            found = score_similarity(matching(rows, role="test"), chosen)
        else:
            found = OTHER_SCORERS[entry["task"]](rows)
        protocol = entry["protocol"] or rows["protocol"].iloc[0]
        table = pd.DataFrame(found).assign(**entry | {"protocol": protocol, "tested": None})
        if entry["task"] not in OTHER_SCORERS:
            table["tested"] = table["fold"].map(identities_of_folds(matching(rows, role="test")))
        scores.append(table)

    by_topic = stack(scores, [*BY_TOPIC, "chance", "tested", "resampled"])
    sharing = by_topic.groupby(["corpus", "protocol", "system"])["name"].transform("nunique") > 1
    by_topic.loc[sharing, "system"] += " (" + by_topic["name"][sharing] + ")"
    return Scored(by_topic, stack(decisions, ["name", "label", "predicted"]))


def _metric_names(rows: pd.DataFrame) -> pd.Series:
    """A study's run has the same metric under several protocols."""
    return rows["metric"].where(rows["corpus"] != "study", rows["protocol"] + "_" + rows["metric"])


def _score_agreement(repeats: pd.DataFrame) -> Iterator[Score]:
    for repeat, scores in repeats.drop(columns="protocol").iterrows():
        yield from score_rows(repeat, WHOLE_FOLD, scores)


def _score_labels(pairs: pd.DataFrame) -> Iterator[Score]:
    if len(labelled := pairs.dropna(subset="similar")):
        yield from score_rows(0, WHOLE_FOLD, transitivity(labelled))


OTHER_SCORERS = {"map": score_map, "agreement": _score_agreement, "labels": _score_labels}

if __name__ == "__main__":
    run(main)
