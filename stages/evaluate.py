"""Score every run on its test rows: the score table, DVC's metrics and its plots."""

from pathlib import Path

import pandas as pd

from argsift.evaluation.metrics import with_decisions
from argsift.evaluation.scores import KEY, score_classifier, score_map, score_similarity, summarise
from argsift.files import write_json, write_text
from stages.runs import matching, read_runs, stack
from stages.script import run


def main(plan: Path, thresholds: Path, clusters: Path, out: Path) -> None:
    curves, clustered = pd.read_parquet(thresholds), pd.read_parquet(clusters)
    scores, decisions = [], []
    for entry, rows in read_runs(plan, "classifiers", "similarities", "embeddings", "measures"):
        own = {"name": entry["name"], "seed": entry["seed"]}
        if entry["section"] == "measures":
            found = score_map(rows)
        elif entry["section"] == "classifiers":
            test = with_decisions(matching(rows, role="test"))
            found = score_classifier(test)
            decisions.append(test.assign(**own))
        else:
            chosen = matching(curves, **own, mode="pairs", chosen=True)
            by_fold = dict(zip(chosen["fold"], chosen["threshold"], strict=True))
            found = score_similarity(
                matching(rows, role="test"), by_fold, matching(clustered, **own)
            )
        scores.append(pd.DataFrame(found).assign(**entry, protocol=rows["protocol"].iloc[0]))

    by_topic = stack(scores, [*KEY, "seed", "fold", "topic", "value"])
    sharing = by_topic.groupby(["corpus", "protocol", "system"])["name"].transform("nunique") > 1
    by_topic.loc[sharing, "system"] += " (" + by_topic["name"][sharing] + ")"
    table = summarise(by_topic)
    mean_curves = curves.groupby(["name", "mode", "threshold"], as_index=False)["f_mean"].mean()
    tables = {
        "scores": table,
        "topic_scores": by_topic.round(4),
        "plots/thresholds": mean_curves.round(4),
        "plots/confusion": stack(decisions, ["name", "label", "predicted"]),
    }
    for name, content in tables.items():
        write_text(out / f"{name}.csv", content.to_csv(index=False, lineterminator="\n"))
    metrics = {
        name: dict(rows[["metric", "value"]].to_numpy()) for name, rows in table.groupby("name")
    }
    write_json(out / "metrics.json", metrics)


if __name__ == "__main__":
    run(main)
