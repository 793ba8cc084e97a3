"""From a grid of cells to named columns and numbered rows."""

from itertools import groupby
from pathlib import Path

import pandas as pd

from argsift.documents.grid import Grid, distinct_names
from argsift.documents.header import Expected, extent, find_header
from argsift.documents.limits import check_table_size
from argsift.documents.stacked_headers import HeaderRows, survey_header
from argsift.errors import InputError, some_of

LONGEST_GAP = 1_000  # empty rows; a longer run of them is left out


class TableBody:
    """Adds what it passes over to the grid's notes.

    Row 1 is the row under the header's first, or the first row if there is no header.
    """

    def __init__(self, path: Path, grid: Grid, expected: Expected) -> None:
        self._path, self._grid = path, grid
        self._header = header = self._find_header(expected)
        self.has_header = header.height > 0
        self._origin = header.start if self.has_header else header.start - 1  # where row 0 is
        self.row_offset = self._origin + 1 - grid.rows_not_shown
        self._named_width = extent(header.names if self.has_header else grid.rows[header.start])
        self.merged: set[tuple[int, str]] = set()  # cells filled from the one above

    def cells(self) -> pd.DataFrame:
        numbers = self._row_numbers()
        rows = [self._grid.rows[self._origin + number] for number in numbers]
        places = [*range(self._named_width), *self._unnamed_columns(numbers, rows)]
        check_table_size(self._path, rows=len(rows), columns=len(places))
        if self._grid.is_delimited:
            self._note_short_rows(numbers, rows)
        names = distinct_names(self._header.names + [""] * (places[-1] + 1))
        self._fill_merged(names, places)
        columns = {
            names[place]: [row[place] if place < len(row) else "" for row in rows]
            for place in places
        }
        return pd.DataFrame(columns, pd.Index(numbers, dtype="int64"), dtype=object)

    def hidden_rows(self, cells: pd.DataFrame) -> list[int]:
        """Those of `cells` that hold something, and that the spreadsheet does not show."""
        numbers = cells.index.intersection([row - self._origin for row in self._grid.hidden_rows])
        return [number for number in numbers if any(self._grid.rows[self._origin + number])]

    def other_names(self) -> dict[str, str]:
        pairs = zip(distinct_names(self._header.names), self._header.other_names, strict=False)
        return {name: code for name, code in pairs if code}

    def _find_header(self, expected: Expected) -> HeaderRows:
        rows, notes = self._grid.rows, self._grid.notes
        if (guess := find_header(rows, expected)) is None:
            raise InputError(f"{self._path} is empty.")
        header = survey_header(rows, guess.row)
        if header is None and guess.is_missing:
            header = HeaderRows(guess.row, 0, [""] * len(rows[guess.row]), [])
            notes.append(
                f"{self._path} seems to have no header, so its first row was read like the "
                "others. If that row is the header, name a column as it does."
            )
        header = header or HeaderRows(guess.row, 1, rows[guess.row], [])
        titles = [" ".join(row).strip() for row in rows[: header.start] if extent(row)]
        notes[:0] = [f"{self._path}: above the header: {title!r}" for title in titles]
        return header

    def _row_numbers(self) -> list[int]:
        """Without the empty rows at the end, a long gap, or the header again."""
        rows, header = self._grid.rows, self._header
        first, end = header.start + header.height, len(rows)
        while end > first and not extent(rows[end - 1]):
            end -= 1
        # Exports that were pasted one under another.
        header_rows = list(filter(any, rows[header.start : first])) if self._named_width > 1 else []
        numbers: list[int] = []
        repeated: list[int] = []
        for is_filled, run in groupby(range(first, end), key=lambda place: any(rows[place])):
            places = list(run)
            if is_filled or len(places) <= LONGEST_GAP:
                for place in places:
                    kind = repeated if rows[place] in header_rows else numbers
                    kind.append(place - self._origin)
            else:
                self._note(places[0] - self._origin, f"left out {len(places):,} empty rows.")
        if repeated:
            self._note(repeated[0], "the header again, which was left out wherever it recurs.")
        return numbers

    def _unnamed_columns(self, numbers: list[int], rows: list[list[str]]) -> list[int]:
        """Those past the last name that hold something."""
        places: set[int] = set()
        for number, row in zip(numbers, rows, strict=True):
            if len(row) <= self._named_width or (width := extent(row)) <= self._named_width:
                continue
            if self._grid.is_delimited and width > len(self._header.names):
                raise InputError(
                    f"{self._path}, row {number}: {width} cells, but the header has "
                    f"{len(self._header.names)}. Put quotation marks around a cell that holds "
                    "the separator."
                )
            if not places and self.has_header:
                hint = " Is a quote missing?" if self._grid.is_delimited else ""
                self._note(number, f"text past the last named column.{hint}")
            places.update(place for place in range(self._named_width, width) if row[place].strip())
        return sorted(places)

    def _note_short_rows(self, numbers: list[int], rows: list[list[str]]) -> None:
        """Some programs leave off trailing blanks, so this is no reason to refuse the file."""
        short = [
            str(number)
            for number, row in zip(numbers, rows, strict=True)
            if len(row) < self._named_width and extent(row)
        ]
        if short:
            self._grid.notes.append(
                f"{self._path}, row {some_of(short)}: fewer cells than the header's "
                f"{self._named_width}. A line break outside quotation marks shifts the columns."
            )

    def _fill_merged(self, names: list[str], places: list[int]) -> None:
        rows, kept = self._grid.rows, set(places)
        first = self._header.start + self._header.height
        for column, top, bottom in self._grid.merges:
            if column not in kept or not first <= top < len(rows) or column >= len(rows[top]):
                continue
            for place, row in enumerate(rows[top + 1 : bottom + 1], start=top + 1):
                if any(row):
                    row += [""] * (column + 1 - len(row))
                    row[column] = rows[top][column]
                    self.merged.add((place - self._origin, names[column]))

    def _note(self, row: int, note: str) -> None:
        self._grid.notes.append(f"{self._path}, row {row}: {note}")
