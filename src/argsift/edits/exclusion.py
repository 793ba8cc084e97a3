"""Taking excluded comments out of the tables that keep the input's text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from argsift.documents.web_pages import cell_text
from argsift.edits.state import State, cells, set_cells, words_in
from argsift.maps.tables import MapTables
from argsift.surveys.reading import CELL_KEYS

EXCLUDED = "excluded in review"
TEXT_KEYS = ["source", "row", "topic"]


def without_excluded(state: State) -> MapTables:
    """The unedited tables, with `skipped`, the texts and the cells brought into line."""
    unedited = state.unedited
    if not state.excluded:
        return unedited.tables
    # Most edits exclude nothing new, so the last result is kept.
    last = unedited.last_exclusion
    if last is None or last[0] != state.excluded:
        last = unedited.last_exclusion = state.excluded, excluding(unedited.tables, state.excluded)
    return last[1]


def excluding(tables: MapTables, excluded: dict[int, str], how: str = EXCLUDED) -> MapTables:
    """Take the comments out of every table but `positions` and `sentences`, and list them."""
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
        cells=_blanked_cells(tables.cells, gone, kept),
        **_closed_tables(tables, gone, kept),
    )


def rows_among(
    rows: pd.DataFrame, others: pd.DataFrame, keys: Sequence[str] = ("source", "row")
) -> np.ndarray:
    """Tell for each row whether one of the others has the same keys."""
    found = rows[list(keys)].merge(others[list(keys)].drop_duplicates(), how="left", indicator=True)
    return (found["_merge"] == "both").to_numpy(copy=True)


def _closed_tables(tables: MapTables, gone: pd.DataFrame, kept: pd.DataFrame) -> dict[str, Any]:
    """A closed answer goes with the comment that explains it, and a row with its last comment."""
    if tables.respondents.empty:
        return {}
    follows = {topic: question.follows for topic, question in tables.run.topics.items()}
    explaining = gone[~rows_among(gone, kept, TEXT_KEYS)]
    explaining = explaining.assign(question=explaining["topic"].map(follows).astype("str"))
    emptied, answers = gone[~rows_among(gone, kept)], tables.closed_answers
    is_explained = rows_among(answers, explaining, ["source", "row", "question"])
    return {
        "respondents": tables.respondents[~rows_among(tables.respondents, emptied)],
        "closed_answers": answers[~(rows_among(answers, emptied) | is_explained)],
    }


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
    texts = texts.copy(deep=False)
    set_cells(texts, list(wholes), "text", list(wholes.values()))
    return texts


def _blanked_cells(table: pd.DataFrame, gone: pd.DataFrame, kept: pd.DataFrame) -> pd.DataFrame:
    """A row goes with its last answer. Until then it only loses the excluded ones."""
    if table.empty:
        return table
    answers: dict[tuple[str, int], list[tuple[str, str]]] = defaultdict(list)
    for source, row, topic, text in zip(
        *(cells(gone[key]) for key in ("source", "row", "topic", "text")), strict=True
    ):
        answers[source, row].append((topic, text))
    near = kept.loc[kept["row"].isin(gone["row"]), ["source", "row"]]
    answered = set(zip(cells(near["source"]), cells(near["row"]), strict=True))
    places = np.flatnonzero(table[CELL_KEYS[1]].isin(gone["row"].dropna()))
    emptied, blanked = [], defaultdict(list)
    for place, values in zip(places, table.iloc[places].to_dict("records"), strict=True):
        key = values.pop(CELL_KEYS[0]), values.pop(CELL_KEYS[1])
        if key in answers and key not in answered:
            emptied.append(place)
        elif key in answers:
            for topic, text in answers[key]:
                for column in _columns_with(values, topic, text):
                    blanked[column].append(place)
    table = table.copy(deep=False)
    for column, rows in blanked.items():
        set_cells(table, rows, column, [""] * len(rows))
    return table.drop(index=table.index[emptied]).reset_index(drop=True)


def _columns_with(row: dict[Any, Any], topic: str, answer: str) -> list[str]:
    """The question's own column if it has one, since a "No" may stand in others too."""
    words = words_in(answer)
    columns = [
        column
        for column, cell in row.items()
        if isinstance(cell, str) and words_in(cell_text(cell)) == words
    ]
    return [topic] if topic in columns else columns
