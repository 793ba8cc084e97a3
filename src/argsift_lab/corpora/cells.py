"""A publisher's table, with every cell as trimmed text."""

import csv
from pathlib import Path
from typing import Any

import pandas as pd


def read_cells(path: Path, **options: Any) -> pd.DataFrame:
    rows = pd.read_csv(path, dtype=str, keep_default_na=False, **options)
    return rows.apply(lambda column: column.str.strip())


def read_unquoted(path: Path, names: list[str] | None = None) -> pd.DataFrame:
    """Tab-separated, where a quotation mark is only text. With `names` there is no header."""
    return read_cells(path, sep="\t", quoting=csv.QUOTE_NONE, names=names)
