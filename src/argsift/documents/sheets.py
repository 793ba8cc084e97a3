"""Reading a table of any format, with every cell as the text that the user typed."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

import pandas as pd

from argsift.documents.delimited import read_delimited
from argsift.documents.grid import Grid, as_text, distinct_names
from argsift.documents.header import Expected, begins, name_key
from argsift.documents.json_records import read_json
from argsift.documents.opening import check_size, decode, parsing
from argsift.documents.parquet import read_parquet
from argsift.documents.prose import with_attachments
from argsift.documents.table_body import TableBody
from argsift.documents.web_pages import table_rows
from argsift.documents.workbook_layout import XLS_START
from argsift.documents.workbooks import read_workbook
from argsift.errors import InputError, some_of

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
JSON_FORMATS = {".json", ".jsonl", ".ndjson"}
TABLE_FORMATS = {".csv", ".tsv", ".parquet", ".sav", ".zsav", ".mbox"} | WORKBOOKS | JSON_FORMATS
COLUMNS_LISTED = 200
LONGEST_LISTED = 80  # characters of a name
HIDDEN = "hidden in the spreadsheet"
HiddenRows = Literal["ask", "read", "skip"]


@dataclass
class Sheet:
    name: str
    cells: pd.DataFrame  # indexed by row number, 1 for the row under the header's first
    notes: list[str] = field(default_factory=list)  # what was passed over
    other_names: dict[str, str] = field(default_factory=dict)  # a survey's codes, by column
    row_offset: int | None = None  # plus a row number, the row that a spreadsheet shows
    has_header: bool = True
    merged: set[tuple[int, str]] = field(default_factory=set)  # cells filled from the one above
    left_out: dict[int, str] = field(default_factory=dict)  # rows that are not in `cells`, and why
    scales: dict[str, list[str]] = field(default_factory=dict)  # a column's answers, in their order
    path: Path | None = None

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
                f"{self._described(started)}. Give more of the name."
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
        lack = "" if self.has_header else "It has no header row. "
        return f"{lack}Its columns are: {self._described(list(self.cells.columns))}."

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

    def _described(self, columns: list[str]) -> str:
        """Lists names, with long ones cut so that they still show where they differ."""
        listed, described = columns[:COLUMNS_LISTED], []
        for column in listed:
            shown = column[:LONGEST_LISTED]
            alike = max(
                len(os.path.commonprefix([column, one])) for one in ["", *listed] if one != column
            )
            if len(column) > LONGEST_LISTED and alike > LONGEST_LISTED - 20:
                shown = f"{column[:30]}…{column[alike - 20 : alike + 30]}"
            code = self.other_names.get(column, "")
            is_news = not name_key(column).startswith(name_key(code))
            described.append(repr(shown) + (f" ({code})" if is_news else ""))
        return some_of(described + columns[COLUMNS_LISTED:], COLUMNS_LISTED)


def read_sheet(
    path: Path,
    known_names: Collection[str],
    sheet: str | None = None,
    encoding: str | None = None,
    starts: Collection[str] = (),
    hidden_rows: HiddenRows | None = None,
) -> Sheet:
    """`known_names` are columns to expect, which tell the header from a title above it.

    `starts` do the same, but may be only the start of a column's name. `hidden_rows` is None for a
    command that does not have that option.
    """
    check_size(path)
    suffix, expected = path.suffix.lower(), Expected(known_names, starts)
    with parsing(path):
        if suffix in JSON_FORMATS:
            table = _of_records(path, *read_json(path, expected, encoding))
        elif suffix == ".parquet":
            table = _of_records(path, *read_parquet(path, expected))
        elif suffix in (".sav", ".zsav"):
            table = _of_spss(path)
        elif suffix == ".mbox":
            table = _of_mailbox(path)
        else:
            grid = _read_grid(path, expected, sheet, encoding)
            table = _under_header(path, grid, expected, hidden_rows)
    table.path = path
    return table


def _read_grid(path: Path, expected: Expected, sheet: str | None, encoding: str | None) -> Grid:
    if path.suffix.lower() not in WORKBOOKS:
        return read_delimited(path, expected, encoding)
    with path.open("rb") as file:
        is_workbook = file.read(2) in (b"PK", XLS_START)
    if is_workbook or path.suffix.lower() != ".xls":
        return read_workbook(path, expected, sheet)
    # Many sites export a web page or tab-separated text under this name, and Excel opens both.
    text, _, notes = decode(path, encoding)
    if not text.lstrip().startswith("<"):
        return read_delimited(path, expected, encoding)
    if not (rows := table_rows(text)):
        raise InputError(f"{path} is a web page or XML, with no table. Save it as XLSX.")
    return Grid(rows, notes)


def _under_header(
    path: Path, grid: Grid, expected: Expected, hidden_rows: HiddenRows | None
) -> Sheet:
    table = TableBody(path, grid, expected)
    cells = table.cells()
    hidden = [] if hidden_rows == "read" else table.hidden_rows(cells)
    # A filter may have been left on by chance, or be how spam was taken out.
    if hidden and hidden_rows != "skip":
        choice = "Add --hidden-rows read, or --hidden-rows skip."
        raise InputError(
            f"{path} has hidden or filtered rows ({len(hidden):,} of {len(cells):,}, from row "
            f"{min(hidden) + table.row_offset}). Should they count? "
            + (choice if hidden_rows else "Show them or delete them, and save it.")
        )
    return Sheet(
        str(path),
        cells.drop(index=hidden),
        grid.notes,
        other_names=table.other_names(),
        row_offset=table.row_offset,
        has_header=table.has_header,
        merged=table.merged,
        left_out=dict.fromkeys(hidden, HIDDEN),
    )


def _of_records(path: Path, frame: pd.DataFrame, notes: list[str]) -> Sheet:
    # JSON:API's fields go by their own names.
    fields = {
        name.removeprefix("attributes."): name for name in frame if name.startswith("attributes.")
    }
    fields = {short: name for short, name in fields.items() if short not in frame}
    table = Sheet.from_frame(str(path), frame.rename(columns={v: k for k, v in fields.items()}))
    return replace(table, notes=table.notes + notes, other_names=fields)


def _of_spss(path: Path) -> Sheet:
    from argsift.documents.spss import read_spss  # slow to import

    frame, variables, scales = read_spss(path)
    return replace(Sheet.from_frame(str(path), frame), other_names=variables, scales=scales)


def _of_mailbox(path: Path) -> Sheet:
    from argsift.documents.mail import read_mailbox  # slow to import

    rows, notes = [], []
    for number, mail in enumerate(read_mailbox(path), start=1):
        text, remarks = with_attachments(f"{path}, row {number}", mail)
        rows.append(
            {"date": mail.date, "email": mail.sender, "subject": mail.subject, "text": text}
        )
        notes += remarks
    return _of_records(path, pd.DataFrame(rows), notes)
