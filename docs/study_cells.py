"""Keep study_cells.csv: the study's score in each cell, which the paper's tests need."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from argsift_lab.evaluation.score_table import write_scores
from argsift_lab.study_analysis.cells import CELL, LEAVE_ONE_OUT, ON_SOURCE, PLAIN, score_cells
from argsift_lab.study_analysis.statistics import (
    manipulation_tests,
    repeated_measures_anova,
    shares_of_best,
    system_tests,
)

FILE = Path(__file__).with_suffix(".csv")
COLUMNS = ["name", "manipulation", "seed", *CELL, ON_SOURCE]


def replace_cells(entries: list[str], workspace: Path | None, file: Path = FILE) -> None:
    """Drop the entries' cells, and take any that `workspace` has in their place."""
    old = pd.read_csv(file)
    tables = [old[~old["name"].isin(entries)]]
    for path in workspace.glob("results/study/*/predictions/*.parquet") if workspace else []:
        if path.stem in entries:
            tables.append(score_cells(pd.read_parquet(path)).assign(name=path.stem)[COLUMNS])
    cells = pd.concat(tables).sort_values("name", kind="stable")
    write_scores(file, cells.astype({ON_SOURCE: float}).round(4))


def papers_tests(cells: pd.DataFrame) -> Iterator[list[str]]:
    """The rows of a table, for cells that have a `system`."""
    cells = cells[cells["protocol"] != LEAVE_ONE_OUT]
    yield ["Test", "Of", "Result"]
    for row in repeated_measures_anova(cells[cells["manipulation"] == PLAIN]).itertuples():
        yield ["ANOVA", row.effect, f"F({row.df}, {row.df_error}) = {row.F:.2f}, {_p(row.p)}"]
    for _, row in system_tests(cells).iterrows():
        yield ["Paired t-test", f"{row['system']} less {row['against']}", _t_test(row)]
    for _, row in manipulation_tests(cells).iterrows():
        manipulation = row["manipulation"].replace("_", " ")
        yield ["Paired t-test", f"{row['system']}: {manipulation} less plain", _t_test(row)]
    for _, row in shares_of_best(cells).iterrows():
        share = f"{row['share of best']:.3f} of {row['cells']} cells"
        yield ["Share of best results", row["system"], share]


def _t_test(row: pd.Series) -> str:
    statistic = f"t({row['df']}) = {row['t']:.2f}"
    return f"{row['difference']:+.3f}, {statistic}, {_p(row['p'])}, d = {row['d']:.2f}"


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"
