"""Finding the header among the first rows of a sheet."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

ROWS_SEARCHED = 20
ROWS_SAMPLED = 300
LONGEST_NAME = 2_000  # characters
WORDS_OF_PROSE = 4
# How a question or an instruction to the respondent is worded.
PROMPT = re.compile(
    r"[?？]|:\s*$|^\W*(?:q(?:uestion)?\s?\d|\d+[a-z]?[.)]\s|(?:please,? )?(?:briefly )?"
    r"(?:tell|explain|describe|specify|share|state|provide|give|comment|enter|write|use th|let us)"
    r"\b|any (?:other|further|additional)\b|if (?:you|yes|no|so|other)\b|your\b)",
    re.IGNORECASE,
)

Row = Sequence[str]


class Expected:
    """The names that a header is likely to have: whole, or the start of one as a user typed it."""

    def __init__(self, names: Collection[str], starts: Collection[str] = ()) -> None:
        self._keys = set(map(name_key, names))
        self._starts = starts

    def __contains__(self, cell: str) -> bool:
        return name_key(cell) in self._keys or any(begins(cell, start) for start in self._starts)


class Header(NamedTuple):
    """A guess at the header. Of two guesses, the greater is the likelier."""

    is_known_table: bool  # several columns, one of them expected
    is_table: bool  # several columns, which the rows below fill
    has_known_name: bool
    fits_the_rows: bool
    width: int
    fit: float
    earliness: int
    is_missing: bool  # the table starts at this row, with a record

    @property
    def row(self) -> int:
        return -self.earliness


def name_key(name: str) -> str:
    """Column names match whatever their case, spaces and underscores."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def begins(name: str, start: str) -> bool:
    """`Q1` begins `Q1 - Age` but not `Q10 - Income`."""
    name, start = (" ".join(text.split()).casefold() for text in (name, start))
    splits_a_number = start[-1:].isdigit() and name[len(start) : len(start) + 1].isdigit()
    return bool(start) and name.startswith(start) and not splits_a_number


def extent(row: Row) -> int:
    """The width of a row without its trailing blanks."""
    width = len(row)
    while width and not row[width - 1].strip():
        width -= 1
    return width


def find_header(rows: Iterable[Row], expected: Expected) -> Header | None:
    filled_rows = (
        (number, list(map(_abridged, row))) for number, row in enumerate(rows) if extent(row)
    )
    sample = dict(islice(filled_rows, ROWS_SAMPLED))
    sampled: list[Row] = list(sample.values())
    guesses: list[Header] = []
    for place, number in enumerate(islice(sample, ROWS_SEARCHED)):
        above, row, below = sampled[:place], sampled[place], sampled[place + 1 :]
        cells = _filled(row)
        named = any(cell in expected for cell in cells)
        is_record = _is_a_record(row, below, expected)
        if above and not _is_under_a_title(row, named, is_record, above, below):
            continue
        has_footer = len(below) > 2 and len(below[-1]) == 1
        records = below[:-1] if has_footer else below
        fit = sum(_fits(other, row) for other in records) / len(records) if records else 1.0
        fits = fit >= 0.9
        # pandas, and many people, leave the first column unnamed.
        width = max(len(cells), _columns_in_use([row, *below[:1]]) if fits else 0)
        wide = width > 1
        guesses.append(
            Header(wide and named, wide and fits, named, fits, width, fit, -number, is_record)
        )
        if wide and (named or is_record):
            break
    return max(guesses, default=None)


def _is_under_a_title(
    row: Row, named: bool, is_record: bool, above: list[Row], below: list[Row]
) -> bool:
    """A comment must never pass for the header, or the rows above it would be lost."""
    cells, titles = _filled(row), list(map(_filled, above))
    if is_record or _is_like_those_below(row, row.index(cells[0]), below):
        # A table with no header may still have a title.
        return is_record and max(map(extent, above)) < len(cells)
    if max(map(len, titles)) < len(cells):
        if named:
            return True
        # The row above may be a header that leaves a column unnamed.
        could_be_header = extent(above[-1]) >= extent(row) and len(titles[-1]) >= len(cells) - 1
        return len(below) >= len(above) and not could_be_header and not any(map(_is_prose, cells))
    if len(cells) == 1:
        return named and len(titles) <= 2 and not any(_is_prose(title[0]) for title in titles)
    # Lines such as "Exported, 3 May" may be as wide as the table, but the title is not.
    is_title = len(titles[0]) < len(cells) and (len(titles[0]) == 1 or not _fits(row, above[0]))
    return named and is_title and not any(map(_is_prose, cells))


def _is_a_record(row: Row, below: list[Row], expected: Expected) -> bool:
    """Whether it holds a comment, and other cells of the kind that their columns go on with."""
    places = [place for place, cell in enumerate(row) if cell.strip()]
    long = [place for place in places if len(row[place].split(None, 4)) >= WORDS_OF_PROSE]
    comments = [
        row[place].strip()
        for place in long
        if row[place] not in expected and not PROMPT.search(row[place])
    ]
    if not comments:
        return False
    others = [place for place in places if place not in long]
    alike = sum(_is_like_those_below(row, place, below) for place in others)
    if others and alike == len(others):
        return True
    is_sentence = any(comment.endswith((".", "!", '."', ".”")) for comment in comments)
    # After an id, a cell such as "Comment" is a closed answer and no name.
    has_id = _is_like_those_below(row, places[0], below)
    has_known_name = not has_id and any(row[place] in expected for place in places)
    return is_sentence and not has_known_name and 2 * alike >= len(others)


def _is_like_those_below(row: Row, place: int, below: list[Row]) -> bool:
    """A name differs from its column's cells. An id, a date or a closed answer does not."""
    column = [other[place] for other in below if place < len(other) and other != row]
    cell = row[place]
    if not re.search(r"\d", cell):
        return column.count(cell) > 0 and extent(row) > 1
    return bool(column) and re.sub(r"\d+", "0", cell) == re.sub(r"\d+", "0", column[0])


def _is_prose(cell: str) -> bool:
    ends_a_sentence = cell.rstrip().endswith((".", "!")) and not PROMPT.search(cell)
    return cell.startswith(" ") or ends_a_sentence


def _abridged(cell: str) -> str:
    return cell if len(cell) <= LONGEST_NAME else cell[: LONGEST_NAME - 10] + cell[-10:]


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _columns_in_use(rows: list[Row]) -> int:
    """Of those that the first row spans."""
    spanned = range(extent(rows[0]))
    return sum(any(place < len(row) and row[place].strip() for row in rows) for place in spanned)


def _fits(row: Row, header: Row) -> bool:
    if len(header) == 1:  # In a lone column, even a comma at the end is text.
        return len(row) == 1
    return extent(row) <= extent(header) <= len(row)
