"""The rows of a CSV or TSV file."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from argsift.documents.grid import Grid
from argsift.documents.header import Expected, Header, find_header
from argsift.documents.limits import MAX_MEGABYTES, rows_within_limits
from argsift.documents.opening import decode
from argsift.errors import InputError

csv.field_size_limit(MAX_MEGABYTES * 10**6)


class _QuotingError(InputError):
    """A quoted cell has no end."""


def read_delimited(path: Path, expected: Expected, encoding: str | None) -> Grid:
    text, encoding, notes = decode(path, encoding)
    has_hint = text.startswith("sep=")  # Excel's, which it does not show
    del text
    rows = _DelimitedFile(path, encoding).rows(expected)
    if rows and "".join(rows[0]).startswith("```"):  # copied from Markdown, with its fence
        rows = [[] if re.fullmatch(r"```\w*", "".join(row)) else row for row in rows]
    return Grid(rows, notes, is_delimited=True, rows_not_shown=int(has_hint))


class _DelimitedFile:
    def __init__(self, path: Path, encoding: str) -> None:
        self.path, self.encoding = path, encoding

    def rows(self, expected: Expected) -> list[list[str]]:
        guesses = {mark: find_header(self._parse(mark), expected) for mark in ",;\t|"}
        headers = {mark: header for mark, header in guesses.items() if header}
        if not headers:
            return []
        delimiters = sorted(headers, key=headers.__getitem__, reverse=True)
        header = headers[delimiters[0]]
        try:
            if header.width == 1:
                return self._one_column(delimiters, header)
            rows = self._all(delimiters[0], strict=True)
        except _QuotingError:
            # Many programs write tabs, or a lone column, with no quoting at all.
            if (delimiters[0] == "\t" or header.width == 1) and self._is_even_unquoted(header):
                return self._all("\t", quoting=csv.QUOTE_NONE)
            raise
        if delimiters[0] == "\t" and self._is_even_unquoted(header):
            lines = sum(1 for _ in self._parse("\t", quoting=csv.QUOTE_NONE))
            if lines != len(rows):
                raise InputError(
                    f"{self.path}: a quotation mark opens a cell that seems to swallow the rows "
                    "below it. Remove it, or save the table as XLSX."
                )
        return rows

    def _one_column(self, delimiters: list[str], header: Header) -> list[list[str]]:
        """With a delimiter that none of its text contains, if there is one."""
        readable = []
        for delimiter in delimiters:
            with suppress(_QuotingError):
                rows = self._all(delimiter, strict=True)
                if max(map(len, rows[header.row :])) <= len(rows[header.row]):
                    return rows
                readable.append(delimiter)
        return self._all((readable or delimiters)[0], strict=True)

    def _is_even_unquoted(self, header: Header) -> bool:
        rows = enumerate(self._parse("\t", quoting=csv.QUOTE_NONE))
        return len({len(row) for number, row in rows if row and number >= header.row}) == 1

    def _all(self, delimiter: str, **dialect: Any) -> list[list[str]]:
        return rows_within_limits(self.path, self._parse(delimiter, **dialect))

    def _parse(self, delimiter: str, **dialect: Any) -> Iterator[list[str]]:
        with self.path.open(encoding=self.encoding, newline="") as file:
            parser, line = csv.reader(file, delimiter=delimiter, **dialect), 0
            try:
                for row in parser:
                    yield row
                    line = parser.line_num
            except csv.Error:
                raise _QuotingError(
                    f"{self.path}, line {line + 1}: a quotation mark opens a cell but does not "
                    'close it. Inside a quoted cell, write a quotation mark twice ("").'
                ) from None
