"""Reading a table of any format, with every cell as the text that the user typed."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import pandas as pd

from argsift.documents.delimited import read_delimited
from argsift.documents.grid import Grid, as_text, distinct_names
from argsift.documents.header import Expected, begins, name_key
from argsift.documents.json_records import read_json
from argsift.documents.opening import check_size, parsing
from argsift.documents.parquet import read_parquet
from argsift.documents.table_body import TableBody
from argsift.documents.workbooks import read_workbook
from argsift.errors import InputError

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
JSON_FORMATS = {".json", ".jsonl", ".ndjson"}
TABLE_FORMATS = {".csv", ".tsv", ".parquet"} | WORKBOOKS | JSON_FORMATS
COLUMNS_LISTED = 200


@dataclass
class Sheet:
    name: str
    cells: pd.DataFrame  # indexed by row number, 1 for the row under the header's first
    notes: list[str] = field(default_factory=list)  # what was passed over
    other_names: dict[str, str] = field(default_factory=dict)  # a survey's codes, by column
    row_offset: int | None = None  # plus a row number, the row that a spreadsheet shows
    has_header: bool = True
    merged: set[tuple[int, str]] = field(default_factory=set)  # cells filled from the one above

    @classmethod
    def from_frame(cls, name: str, frame: pd.DataFrame) -> Self:
        columns, notes = {}, []
        for place, column in enumerate(distinct_names([as_text(one) for one in frame.columns])):
            try:
                columns[column] = list(map(as_text, frame.iloc[:, place].astype(object)))
            except UnicodeDecodeError:
                columns[column] = [""] * len(frame)
                notes.append(f"{name}: {column!r} holds bytes that are not UTF-8; it was not read.")
        return cls(
            name, pd.DataFrame(columns, pd.RangeIndex(1, len(frame) + 1), dtype=object), notes
        )

    def find(self, name: str) -> str | None:
        """The column with this name or code."""
        if name in self.cells:
            return name
        key = name_key(name)
        return next((column for known, column in self._names() if name_key(known) == key), None)

    def header(self, name: str) -> str:
        """The column that a user means: by its whole name, or by the start of only one."""
        if (found := self.find(name)) is not None:
            return found
        started = list(
            dict.fromkeys(column for known, column in self._names() if begins(known, name))
        )
        if not started:
            raise InputError(f"{self.name} has no column {name!r}. {self.listing()}")
        if len(started) > 1:
            raise InputError(
                f"{self.name} has several columns that start with {name!r}: "
                f"{', '.join(map(self._described, started))}. Give more of the name."
            )
        return started[0]

    def column(self, name: str) -> pd.Series:
        if (found := self.find(name)) is None:
            raise InputError(f"{self.name} has no column {name!r}. {self.listing()}")
        second = f"{found} (2)"
        if second in self.cells and not self.cells[found].equals(self.cells[second]):
            self.notes.append(f"{self.name} has {found!r} twice; the first was read.")
        return self.cells[found]

    def listing(self) -> str:
        names = ", ".join(map(self._described, self.cells.columns[:COLUMNS_LISTED]))
        unlisted = len(self.cells.columns) - COLUMNS_LISTED
        more = f" and {unlisted:,} more" if unlisted > 0 else ""
        lack = "" if self.has_header else "It has no header row. "
        return f"{lack}Its columns are: {names}{more}."

    def required(self, columns: dict[str, str]) -> pd.DataFrame:
        """The columns under new names, trimmed, without empty rows. No cell may be blank."""
        rows = pd.DataFrame({new: self.column(old).str.strip() for new, old in columns.items()})
        rows = rows[(rows != "").any(axis=1)]
        if rows.empty:
            raise InputError(f"{self.name} has no rows under its header.")
        for new, old in columns.items():
            if len(blank := rows.index[rows[new] == ""]):
                raise InputError(f"{self.name}, row {blank[0]}: {old!r} is blank.")
        return rows

    def _names(self) -> list[tuple[str, str]]:
        """Each name that a column answers to, and that column."""
        codes = [(code, column) for column, code in self.other_names.items()]
        return [(column, column) for column in self.cells] + codes

    def _described(self, column: str) -> str:
        code = self.other_names.get(column, "")
        is_news = not name_key(column).startswith(name_key(code))
        return repr(column[:80]) + (f" ({code})" if is_news else "")


def read_sheet(
    path: Path,
    known_names: Collection[str],
    sheet: str | None = None,
    encoding: str | None = None,
    starts: Collection[str] = (),
) -> Sheet:
    """`known_names` are columns to expect, which tell the header from a title above it.

    `starts` do the same, but may be only the start of a column's name.
    """
    check_size(path)
    suffix, expected = path.suffix.lower(), Expected(known_names, starts)
    with parsing(path):
        if suffix in WORKBOOKS:
            return _under_header(path, read_workbook(path, expected, sheet), expected)
        if suffix == ".parquet":
            frame, notes = read_parquet(path, expected)
        elif suffix in JSON_FORMATS:
            frame, notes = read_json(path, expected, encoding)
        else:
            return _under_header(path, read_delimited(path, expected, encoding), expected)
        table = Sheet.from_frame(str(path), frame)
        table.notes += notes
        return table


def _under_header(path: Path, grid: Grid, expected: Expected) -> Sheet:
    table = TableBody(path, grid, expected)
    return Sheet(
        str(path),
        table.cells(),
        grid.notes,
        other_names=table.other_names(),
        row_offset=table.row_offset,
        has_header=table.has_header,
        merged=table.merged,
    )
