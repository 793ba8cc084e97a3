"""Writing a CSV file that a spreadsheet opens as it is."""

import re
from pathlib import Path

import pandas as pd

from argsift.storage.destinations import writing_output
from argsift.storage.files import replacing

FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
SIGN_OR_NUMBER = re.compile(r"[+-](\d+(\.\d+)?)?")


def write_csv(path: Path, rows: pd.DataFrame) -> None:
    """UTF-8 with a BOM, for Excel; an apostrophe goes before text that would run as a formula."""
    safe = rows.astype(object).map(guarded).rename(columns=guarded)
    whole_numbers = {name: "Int64" for name in safe if rows.dtypes.get(name) == "Int64"}
    with replacing(path) as draft:
        safe.astype(whole_numbers).to_csv(
            draft, index=False, encoding="utf-8-sig", lineterminator="\r\n"
        )


def write_output_csv(path: Path, rows: pd.DataFrame, force: bool) -> None:
    """Writes to a file that the user named, which `check_outputs` has accepted."""
    with writing_output(path, force) as draft:
        write_csv(draft, rows)


def unguarded(cell: str) -> str:
    """The text that `write_csv` was given."""
    return cell[1:] if cell.startswith("'") and guarded(cell[1:]) == cell else cell


def guarded(cell: object) -> object:
    """With an apostrophe first, if a spreadsheet would run it as a formula."""
    if isinstance(cell, str) and FORMULA.match(cell) and not SIGN_OR_NUMBER.fullmatch(cell):
        return "'" + cell
    return cell
