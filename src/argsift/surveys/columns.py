"""Which columns of a table to read."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import pandas as pd

from argsift.documents.header import WORDS_OF_PROSE, name_key
from argsift.documents.sheets import Sheet
from argsift.errors import InputError
from argsift.settings import Settings
from argsift.surveys.placeholders import reason_to_skip

_NOUNS = "text comment response answer argument sentence body content feedback message"
TEXT_NAMES = [noun + plural for noun in _NOUNS.split() for plural in ("", "s")]
ID_NAMES = ["id", "comment id", "response id", "respondent id", "submission id"]
# regulations.gov gives each comment one. Elsewhere, rows of one document may share it.
DOCUMENT_ID = "document id"
REASON_NAMES = re.compile(r"why|reason|explain|explanation|detail", re.IGNORECASE)
CLOSED_ANSWER = re.compile(
    r"(?:(?:strongly|somewhat|partly|tend to) )?(?:y|n|yes|no|true|false|maybe|(?:dis)?agree|for"
    r"|against|support|oppose|object|neutral|unsure|not sure|don.t know|neither.*)",
    re.IGNORECASE,
)
CELLS_SAMPLED = 5_000
CHARACTERS_SAMPLED = 500


class Columns(Settings):
    text_column: str | list[str] | None = None
    id_column: str | None = None
    topic_column: str | None = None
    group_by: str | list[str] | None = None
    sheet: str | None = None
    position_column: str | list[str] | None = None
    encoding: str | None = None

    @property
    def text_columns(self) -> list[str]:
        return _listed(self.text_column)

    @property
    def group_columns(self) -> list[str]:
        return _listed(self.group_by)

    @property
    def position_columns(self) -> list[str]:
        return _listed(self.position_column)

    @property
    def names(self) -> list[str]:
        """Every column that was asked for."""
        single = _listed(self.id_column) + _listed(self.topic_column)
        return single + self.text_columns + self.group_columns + self.position_columns


def _listed(names: str | list[str] | None) -> list[str]:
    if not names:
        return []
    return [names] if isinstance(names, str) else names


class ChosenColumns(NamedTuple):
    """The headers that `Columns` means in one sheet."""

    texts: list[str]
    id: str | None
    topic: str | None
    document: str | None
    groups: list[str]
    closed_answers: dict[str, str]  # by the text's header


def choose_columns(sheet: Sheet, asked: Columns, document_column: str | None) -> ChosenColumns:
    id_, topic, document = (
        sheet.header(name) if name else None
        for name in (asked.id_column, asked.topic_column, document_column)
    )
    id_ = id_ or _id_column(sheet)
    groups = list(map(sheet.header, asked.group_columns))
    positions = list(map(sheet.header, asked.position_columns))
    if not sheet.has_header and len(sheet.cells.columns) == 1:
        texts = list(sheet.cells)  # Whatever it is called, there is no other.
    else:
        texts = list(dict.fromkeys(map(sheet.header, asked.text_columns)))
    taken = list(filter(None, [id_, topic, document, *groups, *positions]))
    texts = texts or [choose_text_column(sheet, taken)]
    closed_answers = pair_closed_answers(sheet, texts, positions)
    return ChosenColumns(texts, id_, topic, document, groups, closed_answers)


def _id_column(sheet: Sheet) -> str | None:
    if named := next(filter(None, map(sheet.find, ID_NAMES)), None):
        return named
    named = sheet.find(DOCUMENT_ID)
    if named is None:
        return None
    ids = sheet.cells[named]
    return named if ids[ids != ""].is_unique else None


def pair_closed_answers(
    sheet: Sheet, text_columns: Sequence[str], position_columns: Sequence[str]
) -> dict[str, str]:
    """The column of closed answers that each text column explains, where it has one.

    As many of each are paired in order. Otherwise a closed answer goes with the next text column
    to its right, as surveys ask "Why?" after the question.
    """
    if len(position_columns) == len(text_columns):
        return dict(zip(text_columns, position_columns, strict=True))
    order = list(sheet.cells)
    paired: dict[str, str] = {}
    for closed in position_columns:
        following = [name for name in order[order.index(closed) :] if name in text_columns]
        if not following or following[0] in paired:
            raise InputError(
                f"{sheet.name}: which text column explains {closed!r}? Give one "
                "--position-column for each --text-column, in the same order."
            )
        paired[following[0]] = closed
    return paired


def choose_text_column(sheet: Sheet, taken: Sequence[str]) -> str:
    """The one column that is named or written like free text. Says in the notes which."""
    taken_headers = set(map(sheet.find, taken))
    samples = {
        name: _sample(sheet.cells[name]) for name in sheet.cells if name not in taken_headers
    }
    named = [name for name in samples if _is_named_like_text(name)]
    prose = [name for name, sample in samples.items() if _is_prose(sample)]
    if closed := [name for name in named if _is_closed(samples[name])]:
        # "response" holds Yes or No, and another column says why.
        reasons = [name for name in samples if REASON_NAMES.search(name) and name not in prose]
        named = [name for name in named + reasons if not _is_closed(samples[name])]
    worded = [name for name, sample in samples.items() if re.search(r"[^\W\d]", "".join(sample))]
    likeliest = [name for name in named if name in prose] or named + prose
    likeliest = likeliest or (closed if closed == worded else []) or list(samples)
    # Under a header, text in an unnamed column has more likely spilt there.
    if len(likeliest) != 1 or (sheet.has_header and re.fullmatch(r"column \d+", likeliest[0])):
        raise InputError(
            f"Which column of {sheet.name} holds the text? Name it with --text-column. "
            + sheet.listing()
        )
    others = "".join(
        f" {name!r} also holds text and was not read." for name in prose if name != likeliest[0]
    )
    if others or not _is_named_like_text(likeliest[0]):
        sheet.notes.append(f"{sheet.name}: read the column {likeliest[0]!r}.{others}")
    return likeliest[0]


def first_spelling(names: pd.Series) -> pd.Series:
    """`Resident` and `resident` are one group, or one topic."""
    return names.groupby(names.str.casefold(), dropna=False).transform("first")


def _is_named_like_text(name: str) -> bool:
    """Also the second of one name, and a nested key such as `attributes.comment`."""
    return name_key(name.removesuffix(" (2)").rpartition(".")[2] or name) in TEXT_NAMES


def _sample(cells: pd.Series) -> list[str]:
    """The starts of the first answers."""
    answers = (cell for cell in cells.tolist() if cell and not reason_to_skip(cell))
    return [cell.strip()[:CHARACTERS_SAMPLED] for cell in islice(answers, CELLS_SAMPLED)]


def _is_closed(sample: list[str]) -> bool:
    return bool(sample) and all(map(CLOSED_ANSWER.fullmatch, set(sample)))


def _is_prose(sample: list[str]) -> bool:
    """Long, and not a few fixed answers (or the question) repeated down the sheet."""
    distinct = set(sample)
    words = sum(len(re.findall(r"[^\W\d](?:\s|$)", cell)) for cell in distinct)
    is_varied = len(distinct) >= min(len(sample) / 3 + 0.5, 20)
    return is_varied and words >= WORDS_OF_PROSE * len(distinct)
