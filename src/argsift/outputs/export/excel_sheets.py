"""Writing tables to a workbook, within Excel's limits and with all text as text."""

import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from xlsxwriter import Workbook

from argsift.outputs.export.text import CUT_MARK, legal_in_xml

MAX_ROWS, MAX_COLUMNS, MAX_CELL_UNITS = 1_048_576, 16_384, 32_767
LINE_POINTS, MAX_LINES, MAX_HEADER_LINES = 15, 20, 6
MAX_CHARTS, ROW_PIXELS = 100, 20
MAX_PRINTED_WIDTH = 400  # characters; a wider sheet is not shrunk to one page

Cell = str | float | None
Row = Mapping[int, Cell]  # by column, so that the empty cells of a wide table cost nothing
FORMATS: dict[str, dict[str, Any]] = {
    "text": {"align": "left", "indent": 1},
    "wrapped": {"align": "left", "indent": 1, "text_wrap": True},
    "count": {"align": "right", "indent": 1, "num_format": "#,##0"},
    "code": {"align": "center"},
    "share": {"align": "right", "indent": 1, "num_format": "0.0%"},
}


@dataclass(frozen=True)
class Column:
    header: str
    kind: Literal["text", "wrapped", "count", "code", "share"] = "count"
    width: int = 14
    is_added: bool = True  # false for a column of the input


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

    def table(
        self, name: str, columns: Sequence[Column], rows: Iterable[Row], frozen_columns: int = 0
    ) -> None:
        """Rows that do not fit go on in `NAME 2`. Columns that do not fit are left out."""
        if len(columns) > MAX_COLUMNS:
            self._notes.append(
                f"The sheet “{name}” lacks its last {len(columns) - MAX_COLUMNS:,} columns, since "
                f"Excel holds {MAX_COLUMNS:,}."
            )
            columns = columns[:MAX_COLUMNS]
        formats = [self._formats[column.kind] for column in columns]
        wrapped = {at: one.width for at, one in enumerate(columns) if one.kind == "wrapped"}
        sheet, sheets, line = self._start(name, columns, frozen_columns), 1, 0
        for row in rows:
            if line == MAX_ROWS - 1:
                self._finish(sheet, line, len(columns))
                sheets, line = sheets + 1, 0
                sheet = self._start(f"{name} {sheets}", columns, frozen_columns)
                self._notes.append(f"The rows of “{name}” go on in the sheet “{name} {sheets}”.")
            line += 1
            if wrapped:  # LibreOffice does not fit a row's height by itself.
                lines = max(_lines(str(row.get(place) or ""), wrapped[place]) for place in wrapped)
                sheet.set_row(line, LINE_POINTS * min(lines, MAX_LINES) + 1)
            for place, cell in row.items():
                if place < len(columns):
                    self._write(sheet, line, place, cell, formats[place])
        self._finish(sheet, line, len(columns))

    def bar_charts(
        self, name: str, table: str, ranges: Sequence[tuple[str, range]], label: int, value: int
    ) -> None:
        """Chart each range of a table's rows, under its title, which is in their first column."""
        sheet, line = self._workbook.add_worksheet(name), 0
        sheet.hide_gridlines(2)
        sheet.set_paper(9)
        sheet.fit_to_pages(1, 0)
        for title, rows in ranges[:MAX_CHARTS]:
            first, last = rows[0] + 1, rows[-1] + 1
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
            lines = 4 + math.ceil(1.5 * len(rows))
            chart.set_size({"width": 720, "height": ROW_PIXELS * lines})
            sheet.insert_chart(line, 0, chart)
            line += lines + 1

    def notes(self) -> list[str]:
        """What Excel's limits have cost so far."""
        if not self._cut_cells:
            return self._notes
        cut = f"Texts cut at Excel's limit of {MAX_CELL_UNITS:,} characters: {self._cut_cells:,}."
        return [*self._notes, cut]

    def _start(self, name: str, columns: Sequence[Column], frozen_columns: int) -> Any:
        sheet = self._workbook.add_worksheet(name)
        sheet.freeze_panes(1, frozen_columns)
        sheet.set_landscape()
        sheet.set_paper(9)  # A4
        sheet.repeat_rows(0)
        if sum(column.width for column in columns) <= MAX_PRINTED_WIDTH:
            sheet.fit_to_pages(1, 0)
        lines = max(_lines(column.header, column.width - 2) for column in columns)
        sheet.set_row(0, LINE_POINTS * min(lines, MAX_HEADER_LINES))
        for place, column in enumerate(columns):
            sheet.set_column(place, place, column.width)
            look = self._headers[column.kind, column.is_added]
            self._write(sheet, 0, place, column.header, look)
        return sheet

    def _finish(self, sheet: Any, last_line: int, width: int) -> None:
        sheet.autofilter(0, 0, last_line, width - 1)
        # An id such as 007 is text on purpose.
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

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
