"""Choose each fold's thresholds on its dev topics, apart for pairs and for clustering."""

from pathlib import Path

from argsift.evaluation.options import Tuning
from argsift.evaluation.thresholds import tune_fold
from argsift.tables import write_table
from stages.runs import stack, thresholded_folds
from stages.script import params, run

COLUMNS = ["name", "seed", "fold", "mode", "threshold", "f_mean", "chosen"]


def main(plan: Path, out: Path) -> None:
    tuning = Tuning(**params("tune"))
    curves = [tune_fold(fold, tuning).assign(**key) for key, fold in thresholded_folds(plan)]
    write_table(out, stack(curves, COLUMNS))


if __name__ == "__main__":
    run(main)
