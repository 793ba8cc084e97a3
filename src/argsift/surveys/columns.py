"""Finding the one column of a table that holds its comments."""

import re
from collections.abc import Sequence
from itertools import islice

import pandas as pd

from argsift.documents.header import WORDS_OF_PROSE, name_key
from argsift.documents.sheets import Sheet
from argsift.errors import InputError
from argsift.surveys.given_positions import positions_of
from argsift.surveys.header_names import describes_respondent
from argsift.surveys.placeholders import reason_to_skip
from argsift.text.spelling import spelling_key

_NOUNS = "text comment response answer argument sentence body content feedback message"
TEXT_NAMES = [noun + plural for noun in _NOUNS.split() for plural in ("", "s")]
REASON_NAMES = re.compile(r"why|reason|explain|explanation|detail", re.IGNORECASE)
CELLS_SAMPLED = 5_000
CHARACTERS_SAMPLED = 500


def choose_text_column(sheet: Sheet, taken: Sequence[str], or_the_last: bool = True) -> str:
    """Return the one column that is named or written like free text, and note which it is.

    With `or_the_last`, the only column that is not `taken` is chosen whatever it holds, unless
    its header says who the respondent is.
    """
    taken_headers = set(map(sheet.find, taken))
    samples = {
        name: _sample(sheet.cells[name]) for name in sheet.cells if name not in taken_headers
    }
    named = [name for name in samples if is_named_like_text(name)]
    prose = [name for name, sample in samples.items() if is_prose(sample)]
    if closed := [name for name in named if _is_closed(samples[name])]:
        # "response" holds Yes or No, and another column says why.
        reasons = [name for name in samples if REASON_NAMES.search(name) and name not in prose]
        named = [name for name in named + reasons if not _is_closed(samples[name])]
    worded = [name for name, sample in samples.items() if re.search(r"[^\W\d]", "".join(sample))]
    likeliest = [name for name in named if name in prose] or named + prose
    likeliest = likeliest or (closed if closed == worded else [])
    if or_the_last and len(samples) == 1:
        likeliest = likeliest or [name for name in samples if not describes_respondent(name)]
    # Under a header, text in an unnamed column has more likely spilt there.
    if len(likeliest) != 1 or (sheet.has_header and re.fullmatch(r"column \d+", likeliest[0])):
        raise InputError(
            f"Which column of {sheet.name} holds the text? Name it with --text-column. "
            + sheet.listing()
        )
    others = "".join(
        f" {name!r} also holds text and was not read." for name in prose if name != likeliest[0]
    )
    if others or not is_named_like_text(likeliest[0]):
        sheet.notes.append(f"{sheet.name}: read the column {likeliest[0]!r}.{others}")
    return likeliest[0]


def first_spelling(names: pd.Series) -> pd.Series:
    """Spell each name as it first occurs, so that `Resident` and `resident` are one group."""
    keys = {name: spelling_key(name) for name in names.dropna().unique()}
    return names.groupby(names.map(keys), dropna=False).transform("first")


def is_named_like_text(name: str) -> bool:
    """Accept also the second of one name, and a nested key such as `attributes.comment`."""
    return name_key(name.removesuffix(" (2)").rpartition(".")[2] or name) in TEXT_NAMES


def _sample(cells: pd.Series) -> list[str]:
    """Return the starts of the first answers."""
    answers = (cell for cell in cells.tolist() if cell and not reason_to_skip(cell))
    return [cell.strip()[:CHARACTERS_SAMPLED] for cell in islice(answers, CELLS_SAMPLED)]


def _is_closed(sample: list[str]) -> bool:
    return bool(sample) and all(positions_of([answer], {}) for answer in set(sample))


def is_prose(sample: list[str]) -> bool:
    """Say whether the cells are long, and not a few fixed answers repeated down the sheet."""
    distinct = set(sample)
    words = sum(len(re.findall(r"[^\W\d](?:\s|$)", cell)) for cell in distinct)
    is_varied = len(distinct) >= min(len(sample) / 3 + 0.5, 20)
    return is_varied and words >= WORDS_OF_PROSE * len(distinct)
