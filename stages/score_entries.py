"""Score only the named entries, whose predictions exist. Not a stage: it keeps nothing."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from argsift.storage.files import write_json
from argsift_lab.evaluation.score_table import summarise, write_scores
from argsift_lab.study_analysis.cells import score_rows
from stages.evaluate import score_runs
from stages.plan import planned_runs
from stages.script import params, run
from stages.study_schema import entries
from stages.study_score import study_cells
from stages.tune import threshold_curves
from stages.validation import load_params


def main(out: Path, names: list[str], seed: list[int] | None = None) -> None:
    runs = [planned for planned in planned_runs(load_params()) if planned["name"] in names]
    if seed:
        runs = [planned for planned in runs if planned["seed"] in ("", *map(str, seed))]
    tables = []
    if runs:
        with TemporaryDirectory() as folder:
            plan = Path(folder, "plan.json")
            write_json(plan, runs)
            tables.append(summarise(score_runs(plan, threshold_curves(plan)).by_topic))
    for study in dict.fromkeys(
        entry.study for _, name, entry in entries(params()) if name in names
    ):
        tables.append(score_rows(study_cells(study, only=names)))
    write_scores(out, pd.concat(tables))


if __name__ == "__main__":
    run(main)
