"""Reading the predictions that the plan lists."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

Run = dict[str, Any]


def read_plan(plan: Path) -> list[Run]:
    return json.loads(plan.read_text(encoding="utf-8"))


def read_runs(plan: Path, task: str | None = None) -> Iterator[tuple[Run, pd.DataFrame]]:
    """Runs on a missing corpus or embedder have no rows, and are passed over."""
    for run in read_plan(plan):
        if task not in (None, run["task"]):
            continue
        rows = pd.read_parquet(run["file"])
        if "seed" in rows:
            for seed, part in rows.groupby("seed"):
                yield run | {"seed": str(seed)}, part
        elif len(rows):
            yield run, rows


def thresholded_folds(plan: Path) -> Iterator[tuple[dict[str, object], pd.DataFrame]]:
    """Each fold of pairs labelled similar or not, under its `name`, `seed` and `fold`."""
    for run, rows in read_runs(plan, "similarity"):
        if rows["similar"].notna().any():
            for number, fold in rows.groupby("fold"):
                yield {"name": run["name"], "seed": run["seed"], "fold": number}, fold


def study_names(results: Path) -> list[str]:
    return json.loads((results / "study/names.json").read_text(encoding="utf-8"))


def matching(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    return table[(table[list(values)] == pd.Series(values, dtype=object)).all(axis=1)]


def stack(parts: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    return pd.concat(parts)[columns] if parts else pd.DataFrame(columns=columns)
