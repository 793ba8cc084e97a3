"""Finding the header among the first rows of a sheet."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

ROWS_SEARCHED = 20
ROWS_SAMPLED = 300


class Header(NamedTuple):
    """A guess at the header. Of two guesses, the greater is the likelier."""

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
    guesses, fullest_above = [], 0
    for place, (number, row) in enumerate(sample[:ROWS_SEARCHED]):
        cells = [cell.strip() for cell in row if cell.strip()]
        named = any(name_key(cell) in known for cell in cells)
        below = range(place + 1, len(sample))
        # Only a title may stand above the header: it has fewer cells, or is a label and a value.
        under_title = fullest_above < len(cells) or (named and fullest_above <= 2)
        like_names = len(below) >= place and not any(cell.endswith((".", "!")) for cell in cells)
        if place == 0 or (under_title and (named or like_names)):
            fitting = [_fits(sample[other][1], row) for other in below]
            fit = sum(fitting) / len(fitting) if fitting else 1.0
            guesses.append(Header(named, fit >= 0.9, len(cells), fit, -number))
        fullest_above = max(fullest_above, len(cells))
    return max(guesses, default=None)


def _fits(row: Sequence[str], header: Sequence[str]) -> bool:
    if len(header) == 1:  # In a lone column, even a comma at the end is text.
        return len(row) == 1
    return extent(row) <= extent(header) <= len(row)
