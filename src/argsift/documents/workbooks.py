"""The rows of one sheet of a workbook."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import tee
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from argsift.documents.grid import Grid, as_text
from argsift.documents.header import Expected, extent, find_header, name_key
from argsift.documents.limits import check_table_size, rows_within_limits
from argsift.documents.opening import storable
from argsift.documents.workbook_layout import read_layout
from argsift.errors import InputError


def read_workbook(path: Path, expected: Expected, wanted: str | None) -> Grid:
    with CalamineWorkbook.from_path(path) as workbook:
        sheets = [one for one in workbook.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        names = [one.name for one in sheets]
        visible = [one.name for one in sheets if one.visible == SheetVisibleEnum.Visible]
        if wanted is None:
            candidates = visible
        else:
            matching = [name for name in names if name_key(name) == name_key(wanted)]
            candidates = [wanted] if wanted in names else matching
        opened = {name: _Worksheet(path, workbook, name) for name in candidates}
        guesses = {name: find_header(sheet.peek(), expected) for name, sheet in opened.items()}
        headers = {name: header for name, header in guesses.items() if header}
        unread = [name for name in names if name in headers or name not in guesses]
        if not unread or (candidates and not headers and wanted):
            raise InputError(f"{path} is empty." if not wanted else f"{path}: {wanted!r} is empty.")
        chosen = [name for name in headers if headers[name].has_known_name] or list(headers)
        if len(chosen) != 1:
            listed = (repr(name) + ("" if name in visible else " (hidden)") for name in unread)
            raise InputError(f"{path} has the sheets {', '.join(listed)}. Name one with --sheet.")
        grid = opened[chosen[0]].grid()
    grid.notes += [
        f"{path}: {'sheet' if name in visible else 'hidden sheet'} {name!r} was not read."
        for name in unread
        if name not in chosen
    ]
    return grid


class _Worksheet:
    def __init__(self, path: Path, workbook: CalamineWorkbook, name: str) -> None:
        self.path, self.name = path, name
        self.layout = read_layout(path, name)
        self.first_column = 0
        self.rows = self._sparse_rows() if self.layout.is_sparse else self._dense_rows(workbook)

    def peek(self) -> Iterator[list[str]]:
        self.rows, copy = tee(self.rows)
        return copy

    def grid(self) -> Grid:
        check_table_size(self.path, cells=self.layout.cells)
        grid = Grid(rows_within_limits(self.path, self.rows))
        for (row, column), error in self.layout.errors.items():
            place = column - self.first_column
            if row < len(grid.rows) and place >= 0:
                cells = grid.rows[row] + [""] * (place + 1 - len(grid.rows[row]))
                cells[place] = error
                grid.rows[row] = cells
        grid.merges = [
            merge._replace(column=merge.column - self.first_column)
            for merge in self.layout.merges
            if merge.column >= self.first_column
        ]
        grid.hidden_rows = self.layout.hidden_rows
        if self.layout.has_unsaved_results:
            grid.notes.append(
                f"{self.path} has formulas with no saved result, which read as blank. "
                "Open it in a spreadsheet and save it."
            )
        return grid

    def _dense_rows(self, workbook: CalamineWorkbook) -> Iterator[list[str]]:
        sheet = workbook.get_sheet_by_name(self.name)
        if sheet.start is None:
            return
        self.first_column = sheet.start[1]
        for row in sheet.iter_rows():
            is_empty = row.count("") == len(row)
            yield [] if is_empty else [cell if type(cell) is str else as_text(cell) for cell in row]

    def _sparse_rows(self) -> Iterator[list[str]]:
        """calamine is ten times as fast, but makes room for every cell up to a far, stray one."""
        import openpyxl
        from openpyxl.utils.escape import unescape

        with warnings.catch_warnings(action="ignore"):  # of styles that it cannot keep
            workbook = openpyxl.load_workbook(self.path, read_only=True, data_only=True)
        with closing(workbook):
            sheet = workbook[self.name]
            sheet.reset_dimensions()
            for row in sheet.iter_rows(values_only=True):
                cells = ["" if cell is None else as_text(cell) for cell in row]
                cells = [cell and storable(unescape(cell)) for cell in cells]  # _x000D_
                yield cells[: extent(cells)]
