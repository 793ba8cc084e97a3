"""The rows of a CSV or TSV file."""

import csv
import io
from collections.abc import Collection
from itertools import islice
from pathlib import Path
from typing import Any

from argsift.documents.files import MAX_MEGABYTES, read_text
from argsift.documents.header import ROWS_SAMPLED, find_header
from argsift.errors import InputError

csv.field_size_limit(MAX_MEGABYTES * 10**6)


def delimited_rows(path: Path, known_names: Collection[str]) -> list[list[str]]:
    text = read_text(path)
    headers = {
        delimiter: header
        for delimiter in ",;\t|"
        if (
            header := find_header(list(islice(_reader(text, delimiter), ROWS_SAMPLED)), known_names)
        )
    }
    if not headers:
        return []
    likeliest, *others = sorted(headers, key=headers.__getitem__, reverse=True)
    is_one_column = headers[likeliest].width == 1
    # Many programs write tabs, or a lone column, with no quoting at all.
    unquoted = []
    if likeliest == "\t" or is_one_column:
        unquoted = list(_reader(text, "\t", quoting=csv.QUOTE_NONE))
        if len({len(row) for row in unquoted[headers[likeliest].row :] if row}) > 1:
            unquoted = []

    for delimiter in [likeliest, *(others if is_one_column else [])]:
        rows, line = [], 0
        parser = _reader(text, delimiter, strict=True)
        try:
            for row in parser:
                rows.append(row)
                line = parser.line_num
        except csv.Error:
            continue
        if unquoted and len(unquoted) != len(rows) and not is_one_column:
            raise InputError(
                f"{path}: a quotation mark opens a cell that seems to swallow the rows below it. "
                "Remove it, or save the table as XLSX."
            )
        return rows
    if unquoted:
        return unquoted
    raise InputError(
        f"{path}, line {line + 1}: a quotation mark opens a cell but does not close it. "
        'Inside a quoted cell, write a quotation mark twice ("").'
    )


def _reader(text: str, delimiter: str, **dialect: Any) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, **dialect)
