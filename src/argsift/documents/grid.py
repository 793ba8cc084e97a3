"""The cells of a CSV file or a worksheet, before its header is known."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from argsift.documents.opening import storable


class Merge(NamedTuple):
    """A cell that spans several rows. All count from 0."""

    column: int
    first_row: int
    last_row: int


@dataclass
class Grid:
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    is_delimited: bool = False  # so a row of the wrong length is a sign of damage
    hidden_rows: set[int] = field(default_factory=set)  # by a filter, or by hand
    rows_not_shown: int = 0  # at the top, by a spreadsheet


def as_text(cell: Any) -> str:
    """A value of any type, as the user would have typed it."""
    if isinstance(cell, str):
        return storable(cell)
    if isinstance(cell, bytes):
        return cell.decode()
    if isinstance(cell, dict):
        cell = list(cell.values())
    if isinstance(cell, list | tuple | np.ndarray):
        return "\n\n".join(filter(None, map(as_text, cell)))
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer():  # A workbook stores 7 as 7.0.
        return str(int(cell))
    return storable(str(cell))


def distinct_names(names: list[str]) -> list[str]:
    """`column 3` for a blank name, and `Why? (2)` for a repeated one."""
    repeats: Counter[str] = Counter()
    distinct: dict[str, None] = {}
    for number, given in enumerate(names, start=1):
        name = candidate = given.strip() or f"column {number}"
        while candidate in distinct:
            repeats[name] += 1
            candidate = f"{name} ({repeats[name] + 1})"
        distinct[candidate] = None
    return list(distinct)
