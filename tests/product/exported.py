"""Exporting a map, and reading the file back as its program would."""

import zipfile
from dataclasses import replace

import docx
import pandas as pd
import pytest

from argsift.maps.run import Run
from argsift.outputs.export import export_map, word_document


def with_run(tables, **parts):
    return replace(tables, run=Run.model_validate(tables.run.as_dict() | parts))


def report(tables, folder, charts=False, **options):
    """Returns the text, and the rows of all tables. Charts take most of the time."""
    with pytest.MonkeyPatch.context() as patch:
        if not charts:
            patch.setattr(word_document, "MAX_CHARTS", 0)
        export_map(tables, folder / "report.docx", **options)
    document = docx.Document(folder / "report.docx")
    rows = [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]
    return "\n".join(paragraph.text for paragraph in document.paragraphs), rows


def workbook(tables, folder, **options):
    export_map(tables, folder / "book.xlsx", **options)
    return pd.read_excel(folder / "book.xlsx", sheet_name=None, engine="calamine")


def all_xml(path):
    with zipfile.ZipFile(path) as archive:
        parts = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
        return "".join(archive.read(name).decode() for name in parts)
