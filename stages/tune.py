"""Choose each fold's thresholds on its dev topics, apart for pairs and for each clustering."""

from pathlib import Path

import pandas as pd

from argsift_lab.evaluation.options import Tuning
from argsift_lab.evaluation.thresholds import ALTERNATIVES, MODES, PAIRS, tune_fold
from argsift_lab.tables import write_table
from stages.runs import stack, thresholded_folds
from stages.script import entry, run

COLUMNS = ["name", "seed", "fold", "mode", "threshold", "f_mean", "chosen"]


def main(plan: Path, out: Path) -> None:
    write_table(out, threshold_curves(plan))


def threshold_curves(plan: Path) -> pd.DataFrame:
    tuning = entry(Tuning, "tune")
    curves = []
    for key, fold in thresholded_folds(plan):
        modes = [*MODES, *(ALTERNATIVES if key["name"] in tuning.other_clusterings else [])]
        if not fold["clustered"].all():
            modes = [PAIRS]
        curves.append(tune_fold(fold, tuning, modes).assign(**key))
    return stack(curves, COLUMNS)


if __name__ == "__main__":
    run(main)
