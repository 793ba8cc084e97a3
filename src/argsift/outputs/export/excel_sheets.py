"""Writing tables to a workbook, within Excel's limits and with all text as text."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from argsift.documents.listing import REPORT_CATEGORY
from argsift.outputs.export.text import CUT_MARK, legal_in_xml

MAX_ROWS, MAX_COLUMNS, MAX_CELL_UNITS = 1_048_576, 16_384, 32_767
LINE_POINTS, MAX_LINES, MAX_HEADER_LINES = 15, 20, 6
MAX_CHARTS, ROW_PIXELS, A4 = 100, 20, 9
MAX_PRINTED_WIDTH = 400  # characters; a wider sheet is not shrunk to one page

Cell = str | float | None
Row = dict[Any, Cell]  # by `Column`, or by the header of a column that takes its cells' look
FORMATS: dict[str, dict[str, Any]] = {
    "text": {"align": "left", "indent": 1},
    "wrapped": {"align": "left", "indent": 1, "text_wrap": True},
    "count": {"align": "right", "indent": 1, "num_format": "#,##0"},
    "code": {"align": "center"},
    "share": {"align": "right", "indent": 1, "num_format": "0.0%"},
}


class Column(NamedTuple):
    header: str
    kind: Literal["text", "wrapped", "count", "code", "share"] = "count"
    width: int = 14
    is_added: bool = True  # false for a column of the input


def width_for(texts: pd.Series, share: float = 0.9) -> int:
    """Return a column's width that holds this share of its texts on one line, within bounds."""
    lengths = texts.dropna().astype(str).str.len()
    return min(max(int(lengths.quantile(share)) + 3, 14), 60) if len(lengths) else 14


def _column_for(header: str, cells: pd.Series) -> Column:
    kind = pd.api.types.infer_dtype(cells)
    if kind in ("integer", "floating"):
        return Column(header, "count" if kind == "integer" else "share", 17)
    return Column(header, "wrapped", width_for(cells, share=1))


@contextmanager
def writing_sheets(path: Path) -> Iterator["SheetWriter"]:
    # Rows wait in temporary files, which must not outlive a failure: they hold the comments.
    with TemporaryDirectory() as folder:
        workbook = Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        workbook.set_properties({"category": REPORT_CATEGORY})
        yield SheetWriter(workbook)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error


def _lines(text: str, width: int) -> int:
    return len(textwrap.wrap(text[: MAX_LINES * width], width - 1)) or 1


class SheetWriter:
    def __init__(self, workbook: Workbook) -> None:
        self._workbook = workbook
        self._formats = {
            kind: workbook.add_format(look | {"valign": "top"}) for kind, look in FORMATS.items()
        }
        header = {"bold": True, "text_wrap": True, "valign": "top", "bottom": 1}
        self._headers = {
            (kind, is_added): workbook.add_format(look | header | {"bg_color": colour})
            for kind, look in FORMATS.items()
            for is_added, colour in ((True, "#DCE8F5"), (False, "#EEEEEE"))
        }
        self._cut_cells = 0
        self._notes: list[str] = []

    def table(self, name: str, rows: Iterable[Row]) -> None:
        """Write a sheet with a column for each of the rows' keys, unless there is no row."""
        rows = list(rows)
        columns = {key: key for row in rows for key in row}
        for key in filter(lambda key: isinstance(key, str), columns):
            columns[key] = _column_for(key, pd.Series([row.get(key) for row in rows], dtype=object))
        if rows:
            cells = ({columns[key]: cell for key, cell in row.items()} for row in rows)
            self.long_table(name, list(columns.values()), cells)

    def long_table(self, name: str, columns: Sequence[Column], rows: Iterable[Row]) -> None:
        """Write row by row. Rows that do not fit go on in `NAME 2`, and columns are left out."""
        if len(columns) > MAX_COLUMNS:
            self._notes.append(
                f"The sheet “{name}” lacks its last {len(columns) - MAX_COLUMNS:,} columns, since "
                f"Excel holds {MAX_COLUMNS:,}."
            )
            columns = columns[:MAX_COLUMNS]
        places = {column: place for place, column in enumerate(columns)}
        wrapped = [column for column in columns if column.kind == "wrapped"]
        sheet, sheets, line = self._start(name, columns), 1, 0
        for row in rows:
            if line == MAX_ROWS - 1:
                sheet.autofilter(0, 0, line, len(columns) - 1)
                sheets, line = sheets + 1, 0
                sheet = self._start(f"{name} {sheets}", columns)
                self._notes.append(f"The rows of “{name}” go on in the sheet “{name} {sheets}”.")
            line += 1
            if wrapped:  # LibreOffice does not fit a row's height by itself.
                lines = max(_lines(str(row.get(one) or ""), one.width) for one in wrapped)
                sheet.set_row(line, LINE_POINTS * min(lines, MAX_LINES) + 1)
            for column, cell in row.items():
                if column in places:
                    self._write(sheet, line, places[column], cell, self._formats[column.kind])
        sheet.autofilter(0, 0, line, len(columns) - 1)

    def bar_charts(
        self, name: str, table: str, sizes: Sequence[tuple[str, int]], label: int, value: int
    ) -> None:
        """Chart each run of a table's rows, under its title, which is in their first column."""
        sheet, line, last = self._workbook.add_worksheet(name), 0, 0
        sheet.hide_gridlines(2)
        sheet.set_paper(A4)
        sheet.fit_to_pages(1, 0)
        for title, size in [(title, size) for title, size in sizes if size][:MAX_CHARTS]:
            first, last = last + 1, last + size
            chart = self._workbook.add_chart({"type": "bar"})
            series = {
                "categories": [table, first, label, last, label],
                "values": [table, first, value, last, value],
                "data_labels": {"value": True, "num_format": "0%"},
            }
            chart.add_series(series | {"gap": 40})
            # By its cell, since a title that is given as text may be taken for a formula.
            source = {"name": [table, first, 0], "data": [legal_in_xml(title)]}
            chart.set_title(source | {"name_font": {"size": 11}})
            chart.set_x_axis({"visible": False, "min": 0, "major_gridlines": {"visible": False}})
            chart.set_y_axis({"reverse": True})
            chart.set_legend({"none": True})
            lines = 4 + math.ceil(1.5 * size)
            chart.set_size({"width": 720, "height": ROW_PIXELS * lines})
            sheet.insert_chart(line, 0, chart)
            line += lines + 1

    def notes(self) -> list[str]:
        """Say what Excel's limits have cost so far."""
        if not self._cut_cells:
            return self._notes
        cut = f"Texts cut at Excel's limit of {MAX_CELL_UNITS:,} characters: {self._cut_cells:,}."
        return [*self._notes, cut]

    def _start(self, name: str, columns: Sequence[Column]) -> Any:
        sheet = self._workbook.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.set_paper(A4)
        sheet.repeat_rows(0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # such as the id 007
        if sum(column.width for column in columns) <= MAX_PRINTED_WIDTH:
            sheet.fit_to_pages(1, 0)
        lines = max(_lines(column.header, column.width - 2) for column in columns)
        sheet.set_row(0, LINE_POINTS * min(lines, MAX_HEADER_LINES))
        for place, column in enumerate(columns):
            sheet.set_column(place, place, column.width)
            look = self._headers[column.kind, column.is_added]
            self._write(sheet, 0, place, column.header, look)
        return sheet

    def _write(self, sheet: Any, line: int, place: int, cell: Cell, look: Any) -> None:
        if cell is None or cell == "":
            return
        if not isinstance(cell, str):
            sheet.write_number(line, place, cell, look)
            return
        text = self._fitted(legal_in_xml(cell))
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy this into the file as XML. In pieces, it is escaped.
            sheet.write_rich_string(line, place, text[0], text[1], text[2:], look)
        else:
            sheet.write_string(line, place, text, look)

    def _fitted(self, text: str) -> str:
        """Excel counts UTF-16 units, of which an emoji has two."""
        units = text.encode("utf-16-le")
        if len(units) <= 2 * MAX_CELL_UNITS:
            return text
        self._cut_cells += 1
        kept = units[: 2 * (MAX_CELL_UNITS - len(CUT_MARK))]
        return kept.decode("utf-16-le", "ignore") + CUT_MARK
