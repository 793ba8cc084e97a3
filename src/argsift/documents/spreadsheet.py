"""Writing a CSV file that a spreadsheet opens as it is."""

import re
from pathlib import Path

import pandas as pd

from argsift.files import replacing

FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
SIGN_OR_NUMBER = re.compile(r"[+-](\d+(\.\d+)?)?")


def write_csv(path: Path, rows: pd.DataFrame) -> None:
    """UTF-8 with a BOM, for Excel; an apostrophe goes before text that would run as a formula."""
    guarded = rows.astype(object).map(_guard).rename(columns=_guard)
    whole_numbers = {name: "Int64" for name in guarded if rows.dtypes.get(name) == "Int64"}
    with replacing(path) as draft:
        guarded.astype(whole_numbers).to_csv(
            draft, index=False, encoding="utf-8-sig", lineterminator="\r\n"
        )


def unguarded(cell: str) -> str:
    """The text that `write_csv` was given."""
    return cell[1:] if cell.startswith("'") and _guard(cell[1:]) == cell else cell


def _guard(cell: object) -> object:
    if isinstance(cell, str) and FORMULA.match(cell) and not SIGN_OR_NUMBER.fullmatch(cell):
        return "'" + cell
    return cell
