"""Run random guessing or the decision tree from every source to every target."""

from pathlib import Path

import pandas as pd

from argsift_lab.study.baselines import TREE_DEPTHS, decision_tree, guess
from argsift_lab.study.entries import StudyBaseline
from argsift_lab.study.options import Grid
from argsift_lab.study.transfer import PREDICTIONS, Transfer
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(name: str, draws: Path, features: Path, out: Path) -> None:
    baseline = entry(StudyBaseline, f"study_baselines.{name}")
    rows, grid = pd.read_parquet(draws), Grid(**baseline.grid.model_dump())
    if baseline.model == "random":
        transfer = Transfer(rows, grid, [0], guess)
    else:
        tree = decision_tree(pd.read_parquet(features).set_index("sentence"))
        transfer = Transfer(rows, grid, TREE_DEPTHS, tree)
    predictions = map(transfer.predict, transfer.tasks().to_dict("records"))
    write_table(out, pd.concat(predictions), PREDICTIONS)


if __name__ == "__main__":
    run(main)
