"""Cluster each test topic's sentences at its fold's threshold."""

from pathlib import Path

import pandas as pd

from argsift_lab.evaluation.thresholds import cluster_fold
from argsift_lab.tables import write_table
from stages.runs import matching, stack, thresholded_folds
from stages.script import run

COLUMNS = ["name", "seed", "fold", "topic", "sentence", "cluster"]


def main(plan: Path, thresholds: Path, out: Path) -> None:
    chosen = matching(pd.read_parquet(thresholds), mode="clustered", chosen=True)
    clusters = [
        cluster_fold(fold, matching(chosen, **key)["threshold"].iloc[0]).assign(**key)
        for key, fold in thresholded_folds(plan)
        if fold["clustered"].all()
    ]
    write_table(out, stack(clusters, COLUMNS))


if __name__ == "__main__":
    run(main)
