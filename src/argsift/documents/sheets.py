"""Reading a table of any format, with every cell as the text that the user typed."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow.parquet as pq
from python_calamine import CalamineWorkbook

from argsift.documents.delimited import delimited_rows
from argsift.documents.files import check_size, parsing, storable
from argsift.documents.header import extent, find_header, name_key
from argsift.documents.records import json_records
from argsift.errors import InputError

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
JSON_FORMATS = {".json", ".jsonl", ".ndjson"}
TABLE_FORMATS = {".csv", ".tsv", ".parquet"} | WORKBOOKS | JSON_FORMATS
MAX_ROWS = 5_000_000


@dataclass
class Sheet:
    name: str
    cells: pd.DataFrame  # indexed by row number, 1 for the first row under the header
    notes: list[str] = field(default_factory=list)  # what was passed over

    @classmethod
    def from_frame(cls, name: str, frame: pd.DataFrame) -> Self:
        cells = frame.astype(object).map(_as_text)
        cells.columns = _distinct([str(column) for column in frame.columns])
        cells.index = pd.RangeIndex(1, len(cells) + 1)
        return cls(name, cells)

    def find(self, name: str) -> str | None:
        if name in self.cells:
            return name
        return next((column for column in self.cells if name_key(column) == name_key(name)), None)

    def header(self, name: str) -> str:
        """The column that a user means: by its whole name, or by the start of only one."""
        if (found := self.find(name)) is not None:
            return found
        # "Q1" starts "Q1 - Age" but not "Q10 - Income".
        start = re.compile(re.escape(name.strip()) + r"(?!(?<=\d)\d)", re.IGNORECASE)
        started = [column for column in self.cells if name.strip() and start.match(column)]
        if not started:
            raise InputError(f"{self.name} has no column {name!r}. {self.listing()}")
        if len(started) > 1:
            raise InputError(
                f"{self.name} has several columns that start with {name!r}: "
                f"{', '.join(map(repr, started))}. Give more of the name."
            )
        return started[0]

    def column(self, name: str) -> pd.Series:
        if (found := self.find(name)) is None:
            raise InputError(f"{self.name} has no column {name!r}. {self.listing()}")
        if f"{found} (2)" in self.cells and not self.cells[found].equals(
            self.cells[f"{found} (2)"]
        ):
            self.notes.append(f"{self.name} has {found!r} twice; the first was read.")
        return self.cells[found]

    def listing(self) -> str:
        return "Its columns are: " + ", ".join(repr(name[:80]) for name in self.cells) + "."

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


def read_sheet(path: Path, known_names: Collection[str], sheet: str | None = None) -> Sheet:
    """`known_names` are columns to expect, which tell the header from a title above it."""
    check_size(path)
    suffix = path.suffix.lower()
    with parsing(path):
        if suffix == ".parquet":
            _check_row_count(path, pq.read_metadata(path).num_rows)
            frame = pq.read_table(path).to_pandas(integer_object_nulls=True, ignore_metadata=True)
            return Sheet.from_frame(str(path), frame)
        if suffix in JSON_FORMATS:
            records = json_records(path, known_names)
            _check_row_count(path, len(records))
            return Sheet.from_frame(str(path), pd.json_normalize(records))
        if suffix in WORKBOOKS:
            return _read_workbook(path, known_names, sheet)
        return _under_header(path, delimited_rows(path, known_names), known_names)


def _under_header(path: Path, rows: list[list[str]], known_names: Collection[str]) -> Sheet:
    if (header := find_header(rows, known_names)) is None:
        raise InputError(f"{path} is empty.")
    names, body = rows[header.row], rows[header.row + 1 :]
    while body and not extent(body[-1]):
        body.pop()
    _check_row_count(path, len(body))
    width = extent(names)
    for number, row in enumerate(body, start=1):
        if len(row) > width:
            width = max(width, extent(row))
        if width > len(names):
            raise InputError(
                f"{path}, row {number}: {width} cells, but the header has {len(names)}. "
                "Put quotation marks around a cell that holds the separator."
            )
    cells = pd.DataFrame(
        [(row + [""] * width)[:width] for row in body],
        columns=_distinct(names[:width]),
        index=pd.RangeIndex(1, len(body) + 1),
        dtype=object,
    )
    titles = [" ".join(row).strip() for row in rows[: header.row] if extent(row)]
    notes = [f"{path}: above the header: {title!r}" for title in titles]
    if spilt := [number for number, row in enumerate(body, 1) if extent(row) > extent(names)]:
        notes.append(
            f"{path}, row {spilt[0]}: text past the last named column. Is a quote missing?"
        )
    return Sheet(str(path), cells, notes)


def _read_workbook(path: Path, known_names: Collection[str], wanted: str | None) -> Sheet:
    workbook = CalamineWorkbook.from_path(path)
    grids = {
        name: [list(map(_as_text, row)) for row in workbook.get_sheet_by_name(name).to_python()]
        for name in workbook.sheet_names
    }
    headers = {name: found for name in grids if (found := find_header(grids[name], known_names))}
    if not headers:
        raise InputError(f"{path} is empty.")
    if wanted is None:
        chosen = [name for name in headers if headers[name].has_known_name] or list(headers)
    else:
        chosen = [name for name in headers if name_key(name) == name_key(wanted)]
    if len(chosen) != 1:
        raise InputError(
            f"{path} has the sheets {', '.join(map(repr, headers))}. Name one with --sheet."
        )
    sheet = _under_header(path, grids[chosen[0]], known_names)
    sheet.notes += [
        f"{path}: sheet {name!r} was not read." for name in headers if name not in chosen
    ]
    return sheet


def _as_text(cell: Any) -> str:
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer():  # A workbook stores 7 as 7.0.
        return str(int(cell))
    return storable(str(cell))


def _distinct(names: list[str]) -> list[str]:
    names = [name.strip() or f"column {number}" for number, name in enumerate(names, start=1)]
    repeats = [names[: place + 1].count(name) for place, name in enumerate(names)]
    return [f"{name} ({n})" if n > 1 else name for name, n in zip(names, repeats, strict=True)]


def _check_row_count(path: Path, count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"{path} has more than {MAX_ROWS:,} rows, which is the limit. Split it.")
