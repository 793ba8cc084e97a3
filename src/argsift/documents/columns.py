"""Which columns of a table to read."""

import re
from collections.abc import Sequence

import pandas as pd

from argsift.documents.header import name_key
from argsift.documents.sheets import Sheet
from argsift.errors import InputError
from argsift.settings import Settings

_NOUNS = "text comment response answer argument sentence body content feedback message"
TEXT_NAMES = [noun + plural for noun in _NOUNS.split() for plural in ("", "s")]
ID_NAMES = ["id", "comment id", "response id", "respondent id", "submission id"]
WORDS_OF_PROSE = 4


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
    names = [name for name in sheet.cells if name not in map(sheet.find, taken)]
    named = [name for name in names if name_key(name.removesuffix(" (2)")) in TEXT_NAMES]
    prose = [name for name in names if _is_prose(sheet.cells[name])]
    likeliest = [name for name in named if name in prose] or named + prose or names
    if len(likeliest) != 1 or re.fullmatch(r"column \d+", likeliest[0]):
        raise InputError(
            f"Which column of {sheet.name} holds the text? Name it with --text-column. "
            + sheet.listing()
        )
    others = "".join(
        f" {name!r} also holds text and was not read." for name in prose if name != likeliest[0]
    )
    if others or likeliest[0] not in named:
        sheet.notes.append(f"{sheet.name}: read the column {likeliest[0]!r}.{others}")
    return likeliest[0]


def first_spelling(names: pd.Series) -> pd.Series:
    """`Resident` and `resident` are one group, or one topic."""
    return names.groupby(names.str.casefold(), dropna=False).transform("first")


def _is_prose(cells: pd.Series) -> bool:
    """Long, and not a few fixed answers (or the question) repeated down the sheet."""
    filled = cells[cells.str.strip() != ""].head(5_000)
    distinct = filled.drop_duplicates()
    words = distinct.str.count(r"[^\W\d]+(?:\s|$)")
    return words.mean() >= WORDS_OF_PROSE and len(distinct) >= min(len(filled) / 3 + 0.5, 20)
