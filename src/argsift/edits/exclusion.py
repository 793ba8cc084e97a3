"""Taking excluded comments out of the tables that keep the input's text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from argsift.documents.web_pages import cell_text
from argsift.edits.state import State, with_values, words_in
from argsift.maps.tables import MapTables
from argsift.surveys.reading import CELL_KEYS

EXCLUDED = "excluded in review"
TEXT_KEYS = ["source", "row", "topic"]


def without_excluded(state: State) -> MapTables:
    """The unedited tables, with the texts, cells and closed answers brought into line."""
    unedited = state.unedited
    if not state.excluded:
        return unedited.tables
    # Most edits exclude nothing new, so the last result is kept.
    asked = state.excluded, state.with_closed_answers
    if unedited.last_exclusion is None or unedited.last_exclusion[0] != asked:
        tables = _without_closed_answers(state)
        unedited.last_exclusion = asked, excluding(tables, state.excluded)
    return unedited.last_exclusion[1]


def excluding(tables: MapTables, excluded: dict[int, str], how: str = EXCLUDED) -> MapTables:
    """Take the comments out of the texts and the cells, and list them in `skipped`."""
    is_excluded = tables.positions["comment"].isin(excluded)
    gone, kept = tables.positions[is_excluded], tables.positions[~is_excluded]
    reasons = [f"{how}: {why}" if why else how for why in gone["comment"].map(excluded)]
    if (noun := tables.run.noun) in ("passage", "line"):
        # With no row, it would read as if the whole file were skipped.
        places = zip(gone["start"], reasons, strict=True)
        reasons = [f"the {noun} at character {start + 1:,} was {why}" for start, why in places]
    skipped = pd.concat([tables.skipped, gone[["source", "row"]].assign(reason=reasons)])
    return replace(
        tables,
        skipped=skipped.astype(tables.skipped.dtypes).reset_index(drop=True),
        texts=_blanked_texts(tables.texts, gone, kept),
        cells=_blanked_cells(tables.cells, gone, [kept, tables.respondents]),
    )


def rows_among(
    rows: pd.DataFrame, others: pd.DataFrame, keys: Sequence[str] = ("source", "row")
) -> np.ndarray:
    """Tell for each row whether one of the others has the same keys."""
    found = rows[list(keys)].merge(others[list(keys)].drop_duplicates(), how="left", indicator=True)
    return (found["_merge"] == "both").to_numpy(copy=True)


def cell_places(cells: pd.DataFrame) -> pd.DataFrame:
    """Give the `source` and `row` of each row of the input's cells."""
    return cells[CELL_KEYS].set_axis(["source", "row"], axis=1)


def _without_closed_answers(state: State) -> MapTables:
    """If asked for, one goes with the comment that explains it, and a row with its last comment."""
    tables, positions = state.unedited.tables, state.unedited.tables.positions
    asked = [one for one in state.excluded if state.with_closed_answers[one]]
    if not asked or tables.respondents.empty:
        return tables
    gone = positions[positions["comment"].isin(asked)]
    kept = positions[~positions["comment"].isin(state.excluded)]
    follows = {topic: question.follows for topic, question in tables.run.topics.items()}
    explaining = gone[~rows_among(gone, kept, TEXT_KEYS)]
    explaining = explaining.assign(question=explaining["topic"].map(follows).astype("str"))
    emptied, answers = gone[~rows_among(gone, kept)], tables.closed_answers
    is_explained = rows_among(answers, explaining, ["source", "row", "question"])
    return replace(
        tables,
        respondents=tables.respondents[~rows_among(tables.respondents, emptied)],
        closed_answers=answers[~(rows_among(answers, emptied) | is_explained)],
    )


def _blanked_texts(texts: pd.DataFrame, gone: pd.DataFrame, kept: pd.DataFrame) -> pd.DataFrame:
    """Spaces take a comment's place, so that the offsets of its neighbours hold.

    A text goes whole with its last comment, which in a search is only the part that was taken.
    """
    places = texts[TEXT_KEYS].assign(place=range(len(texts)))
    found = gone.assign(is_last=~rows_among(gone, kept, TEXT_KEYS)).merge(places, on=TEXT_KEYS)
    wholes = dict(zip(found["place"], texts["text"].iloc[found["place"]], strict=True))
    for place, start, text, is_last in found[["place", "start", "text", "is_last"]].to_numpy():
        whole = wholes[place]
        if is_last:
            wholes[place] = " " * len(whole)
        elif whole.startswith(text, start):
            wholes[place] = whole[:start] + " " * len(text) + whole[start + len(text) :]
    return with_values(texts, range(len(texts)), text=wholes)


def _blanked_cells(
    table: pd.DataFrame, gone: pd.DataFrame, answers: list[pd.DataFrame]
) -> pd.DataFrame:
    """A row goes with the last of its `answers`. Until then it only loses the excluded ones."""
    if table.empty:
        return table
    rows = cell_places(table)
    is_answered = np.any([rows_among(rows, one) for one in answers], axis=0)
    table = table[is_answered | ~rows_among(rows, gone)].reset_index(drop=True)
    found = gone.merge(cell_places(table).reset_index(names="place"), on=["source", "row"])
    contents = table.drop(columns=CELL_KEYS).iloc[found["place"]].to_dict("records")
    blanks: dict[str, dict[int, str]] = defaultdict(dict)
    for comment, row in zip(found.itertuples(), contents, strict=True):
        for column in _columns_with(row, comment.topic, comment.text):
            blanks[column][comment.place] = ""
    return with_values(table, table.index, **blanks)


def _columns_with(row: dict[Any, Any], topic: str, answer: str) -> list[str]:
    """The question's own column if it has one, since a "No" may stand in others too."""
    words = words_in(answer)
    columns = [
        column
        for column, cell in row.items()
        if isinstance(cell, str) and words_in(cell_text(cell)) == words
    ]
    return [topic] if topic in columns else columns
