"""The score table: means over topics, folds and seeds, and the CSV files that hold scores."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from argsift.scoring.bootstrap import interval
from argsift.storage.files import write_text
from argsift.storage.safe_csv import guarded, unguarded

Score = dict[str, Any]
KEY = ["name", "corpus", "protocol", "system", "metric"]
SCORE_COLUMNS = [
    *KEY[1:],
    *("value", "folds", "seeds", "seed_values", "sd", "name", "low", "high", "chance"),
]
NUMBER_COLUMNS = ["value", "sd", "low", "high", "chance", "difference"]
WHOLE_FOLD = ""  # the `topic` of a score that pools a fold's rows


def score_rows(
    fold: object,
    topic: object,
    scores: Mapping[str, float],
    suffix: str = "",
    chance: Mapping[str, float] | None = None,
    **resampled: np.ndarray,
) -> list[Score]:
    """One row per metric. `resampled` has the bootstrap's values for those with an interval.

    `chance` has what guessing scores on the same rows, for the metrics where that is known.
    """
    return [
        {
            "fold": fold,
            "topic": topic,
            "metric": metric + suffix,
            "value": value,
            "chance": (chance or {}).get(metric, np.nan),
            "resampled": resampled.get(metric),
        }
        for metric, value in scores.items()
    ]


def summarise(scores: pd.DataFrame) -> pd.DataFrame:
    """Averages `score_rows` that have `KEY` and a `seed`: over topics, then folds, then seeds.

    An entry that scores whole folds is judged on those, and not on its topics.
    """
    is_pooled = scores["topic"] == WHOLE_FOLD
    has_pooled = scores["name"].isin(scores["name"][is_pooled])
    summary = []
    for key, rows in scores[is_pooled | ~has_pooled].groupby(KEY, sort=False):
        rows = rows.reset_index(drop=True)
        by_seed = _seed_means(rows, rows["value"])
        entry = dict(zip(KEY, key, strict=True)) | {
            "value": by_seed.mean(),
            "folds": rows.groupby("seed")["fold"].nunique().max(),
            "seeds": len(by_seed),
            "seed_values": " ".join(map(str, by_seed.index)),
            "sd": by_seed.std(),
        }
        if "chance" in rows:
            entry["chance"] = _seed_means(rows, rows["chance"]).mean()
        if rows["resampled"].notna().all():
            resampled = pd.DataFrame(np.stack(rows["resampled"]))
            entry |= interval(_seed_means(rows, resampled).mean())._asdict()
        summary.append(entry)
    return pd.DataFrame(summary, columns=SCORE_COLUMNS).round(4)


def write_scores(path: Path, rows: pd.DataFrame) -> None:
    """Plain UTF-8, which DVC's plots need, with no text that a spreadsheet would run."""
    text_columns = rows.select_dtypes(["object", "str"]).columns
    rows = rows.assign(**{name: rows[name].map(guarded) for name in text_columns})
    write_text(path, rows.to_csv(index=False, lineterminator="\n"))


def read_scores(path: Path) -> pd.DataFrame:
    """What `write_scores` was given. All but `NUMBER_COLUMNS` are text, so `NA` stays a name."""
    rows = pd.read_csv(path, dtype=str, keep_default_na=False).map(unguarded)
    for name in rows.columns.intersection(NUMBER_COLUMNS):
        rows[name] = rows[name].replace("", None).astype(float)
    return rows


def _seed_means(rows: pd.DataFrame, values: pd.Series | pd.DataFrame) -> Any:
    by_fold = values.groupby([rows["seed"], rows["fold"]], sort=False).mean()
    return by_fold.groupby(level="seed", sort=False).mean()
