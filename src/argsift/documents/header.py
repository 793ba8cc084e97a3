"""Finding the header among the first rows of a sheet."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

ROWS_SEARCHED = 20
ROWS_SAMPLED = 300


class Header(NamedTuple):
    """A guess at the header. Of two guesses, the greater is the likelier."""

    is_known_table: bool  # several columns, one of them expected
    is_table: bool  # several columns, which the rows below fill
    has_known_name: bool
    fits_the_rows: bool
    width: int
    fit: float
    earliness: int

    @property
    def row(self) -> int:
        return -self.earliness


def name_key(name: str) -> str:
    """Column names match whatever their case, spaces and underscores."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def extent(row: Sequence[str]) -> int:
    """The width of a row without its trailing blanks."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


def find_header(rows: Sequence[Sequence[str]], known_names: Collection[str]) -> Header | None:
    known = {name_key(name) for name in known_names}
    sample = [(number, row) for number, row in enumerate(rows[:ROWS_SAMPLED]) if extent(row)]
    guesses: list[Header] = []
    above: list[list[str]] = []
    for place, (number, row) in enumerate(sample[:ROWS_SEARCHED]):
        cells = [cell for cell in row if cell.strip()]
        named = any(name_key(cell) in known for cell in cells)
        below = [other for _, other in sample[place + 1 :]]
        if not above or _is_under_a_title(cells, named, above, len(below)):
            fit = sum(_fits(other, row) for other in below) / len(below) if below else 1.0
            wide, fits = len(cells) > 1, fit >= 0.9
            guesses.append(
                Header(wide and named, wide and fits, named, fits, len(cells), fit, -number)
            )
            if wide and named:
                break
        above.append(cells)
    return max(guesses, default=None)


def _is_under_a_title(cells: list[str], named: bool, above: list[list[str]], below: int) -> bool:
    """A comment must never pass for the header, or the rows above it would be lost."""
    if max(map(len, above)) < len(cells):
        return named or (below >= len(above) and not any(map(_is_prose, cells)))
    if len(cells) == 1:
        return named and len(above) <= 2 and not any(_is_prose(row[0]) for row in above)
    # Lines such as "Exported, 3 May" may be as wide as the table, but the title is not.
    return named and len(above[0]) < len(cells) and not any(map(_is_prose, cells))


def _is_prose(cell: str) -> bool:
    return cell.startswith(" ") or cell.rstrip().endswith((".", "!"))


def _fits(row: Sequence[str], header: Sequence[str]) -> bool:
    if len(header) == 1:  # In a lone column, even a comma at the end is text.
        return len(row) == 1
    return extent(row) <= extent(header) <= len(row)
