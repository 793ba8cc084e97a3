"""What calamine does not tell of a worksheet: errors, merges, hidden rows and stray cells."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from argsift.documents.grid import Merge
from argsift.documents.limits import MAX_ROWS
from argsift.documents.office_xml import Element, attribute, parse_xml

XLS_START = b"\xd0\xcf"
BYTES_PER_SCAN = 2**22
SPARSE_FROM_AREA = 2_000_000  # cells
SPARSE_BELOW_SHARE = 0.05  # of them filled
COLUMN = re.compile(rb' r="([A-Z]+)\d')
ROW = re.compile(rb'row [^>]*?\br="(\d+)"')
ERROR_CELL = re.compile(
    rb'<(?:\w+:)?c (?=[^>]*t="e")[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>'
    rb"(?:<(?:\w+:)?f\b[^>]*>(?:[^<]*</(?:\w+:)?f>)?)?<(?:\w+:)?v>(#[^<]+)"
)
HIDDEN_ROW = re.compile(rb'row (?=[^>]*hidden="(?:1|true)")[^>]*?\br="(\d+)"')
MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


@dataclass
class Layout:
    errors: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column, from 0
    merges: list[Merge] = field(default_factory=list)
    cells: int = 0
    is_sparse: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    has_unsaved_results: bool = False


def read_layout(path: Path, sheet: str) -> Layout:
    with path.open("rb") as file:
        if file.read(2) == XLS_START:
            return _xls_layout(path, sheet)
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        if "content.xml" in names:
            return _ods_layout(archive.read("content.xml"), sheet)
        if "xl/workbook.xml" in names and (part := _xlsx_part(archive, sheet)) in names:
            return _xlsx_layout(archive.read(part))
    return Layout()


def _xls_layout(path: Path, name: str) -> Layout:
    import xlrd

    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True}
    with xlrd.open_workbook(path, logfile=io.StringIO(), **options) as workbook:
        sheet = workbook.sheet_by_name(name)
    return Layout(
        errors={
            (row, column): xlrd.error_text_from_code.get(sheet.cell_value(row, column), "#N/A")
            for row in range(sheet.nrows)
            for column, kind in enumerate(sheet.row_types(row))
            if kind == xlrd.XL_CELL_ERROR
        },
        merges=[Merge(left, top, end - 1) for top, end, left, _ in sheet.merged_cells],
        hidden_rows={row for row, about in sheet.rowinfo_map.items() if about.hidden},
    )


def _xlsx_part(archive: zipfile.ZipFile, sheet: str) -> str:
    sheets = parse_xml(archive.read("xl/workbook.xml")).iter("{*}sheet")
    link = next((attribute(one, "id") for one in sheets if one.get("name") == sheet), None)
    links = parse_xml(archive.read("xl/_rels/workbook.xml.rels"))
    target = next((one.get("Target") for one in links if one.get("Id") == link), "")
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _xlsx_layout(xml: bytes) -> Layout:
    """Searched, since parsing the XML in Python would take longer than reading the sheet."""
    layout = Layout(cells=xml.count(b"</c>") + xml.count(b":c>"))
    columns: set[bytes] = set()
    for start in range(0, len(xml), BYTES_PER_SCAN):
        columns.update(COLUMN.findall(xml, start, start + BYTES_PER_SCAN + 16))
    width = max(map(_column_number, columns), default=0) + 1
    area = width * max((int(found[1]) for found in ROW.finditer(xml)), default=0)
    layout.is_sparse = area > SPARSE_FROM_AREA and layout.cells < SPARSE_BELOW_SHARE * area
    if b't="e"' in xml:
        for column, row, error in ERROR_CELL.findall(xml):
            layout.errors[int(row) - 1, _column_number(column)] = error.decode()
    layout.merges = [
        Merge(_column_number(column), int(top) - 1, int(bottom) - 1)
        for column, top, bottom in MERGE.findall(xml)
    ]
    layout.hidden_rows = {int(row) - 1 for row in HIDDEN_ROW.findall(xml)}
    unsaved = rb'<c (?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
    layout.has_unsaved_results = b"</f>" in xml and bool(re.search(unsaved, xml))
    return layout


def _column_number(letters: bytes) -> int:
    """0 for A, 26 for AA."""
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1


def _ods_layout(xml: bytes, sheet: str) -> Layout:
    layout = Layout()
    if not re.search(rb'rows-spanned=|value-type="error"|table:visibility="(?:coll|filt)', xml):
        return layout
    tables = parse_xml(xml).iter("{*}table")
    row = 0
    for element in next(one for one in tables if attribute(one, "name") == sheet).iter(
        "{*}table-row"
    ):
        repeats = _count(element, "number-rows-repeated")
        if attribute(element, "visibility") in ("collapse", "filter") and any(element.itertext()):
            layout.hidden_rows.update(range(row, row + min(repeats, MAX_ROWS)))
        column = 0
        for cell in element:
            if (spanned := _count(cell, "number-rows-spanned")) > 1:
                layout.merges.append(Merge(column, row, row + spanned - 1))
            if "error" in cell.attrib.values():
                layout.errors[row, column] = "".join(cell.itertext())
            column += _count(cell, "number-columns-repeated")
        row += repeats
    return layout


def _count(element: Element, name: str) -> int:
    return int(attribute(element, name) or 1)
