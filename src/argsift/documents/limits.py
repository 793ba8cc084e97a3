"""How large a file or a table may be."""

from collections.abc import Iterable
from pathlib import Path

from argsift.errors import InputError

MAX_MEGABYTES = 500
MAX_ROWS = 5_000_000
MAX_COLUMNS = 16_384  # as in a spreadsheet
MAX_CELLS = 25_000_000
HEADER_ALLOWANCE = 100  # rows; the exact count is checked once the header is known


class LimitError(InputError):
    """The input as a whole is too large, so skipping one file of a folder would not help."""


def check_file_size(path: Path, unpacked_bytes: int) -> None:
    if unpacked_bytes > MAX_MEGABYTES * 1e6:
        raise InputError(
            f"{path} holds {unpacked_bytes / 1e6:,.0f} MB; the limit is {MAX_MEGABYTES} MB a file. "
            "Split it."
        )


def check_table_size(path: Path, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    for count, limit, noun in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (max(cells, rows * columns), MAX_CELLS, "cells"),
    ]:
        if count > limit:
            raise InputError(
                f"{path} has more than {limit:,} {noun}, which is the limit. Split it."
            )


def rows_within_limits(path: Path, rows: Iterable[list[str]]) -> list[list[str]]:
    """Stops reading as soon as there are too many."""
    kept, cells = [], 0
    most_rows = MAX_ROWS + HEADER_ALLOWANCE
    for row in rows:
        kept.append(row)
        cells += len(row)
        if cells > MAX_CELLS or len(kept) > most_rows:
            check_table_size(path, rows=len(kept), cells=cells)
    return kept
