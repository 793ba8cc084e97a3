"""Taking excluded comments out of the tables that keep the input's text."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from argsift.map_tables import CELL_KEYS, MapTables
from argsift.mapping.edits.state import State, cells, plain, set_cells

EXCLUDED = "excluded in review"


def without_excluded(state: State) -> MapTables:
    """The unedited tables, with `skipped`, the texts and the cells following the exclusions."""
    unedited = state.unedited
    if not state.excluded:
        return unedited.tables
    # Most edits exclude nothing new, so the last result is kept.
    last = unedited.last_exclusion
    if last is None or last[0] != state.excluded:
        last = unedited.last_exclusion = state.excluded, _excluding(unedited.tables, state.excluded)
    return last[1]


def _excluding(tables: MapTables, excluded: dict[int, str]) -> MapTables:
    is_excluded = tables.positions["comment"].isin(excluded)
    gone, kept = tables.positions[is_excluded], tables.positions[~is_excluded]
    reasons = [f"{EXCLUDED}: {why}" if why else EXCLUDED for why in gone["comment"].map(excluded)]
    skipped = pd.concat([tables.skipped, gone[["source", "row"]].assign(reason=reasons)])
    return replace(
        tables,
        skipped=skipped.astype(tables.skipped.dtypes).reset_index(drop=True),
        _texts=_blanked_texts(tables._texts, gone),
        _cells=_blanked_cells(tables._cells, gone, kept),
    )


def _blanked_texts(texts: pd.DataFrame, gone: pd.DataFrame) -> pd.DataFrame:
    """Spaces take a comment's place, so that the offsets of its neighbours hold."""
    places = texts[["source", "row"]].assign(place=range(len(texts)))
    found = gone[["source", "row", "start", "text"]].merge(places, on=["source", "row"])
    wholes = dict(zip(found["place"], texts["text"].iloc[found["place"]], strict=True))
    for place, start, text in zip(found["place"], found["start"], found["text"], strict=True):
        whole = wholes[place]
        if whole.startswith(text, start):
            wholes[place] = whole[:start] + " " * len(text) + whole[start + len(text) :]
    texts = texts.copy(deep=False)
    set_cells(texts, list(wholes), "text", list(wholes.values()))
    return texts


def _blanked_cells(table: pd.DataFrame, gone: pd.DataFrame, kept: pd.DataFrame) -> pd.DataFrame:
    """A row goes with its last answer. Until then it only loses the excluded ones."""
    if table.empty:
        return table
    answers: dict[tuple[str, int], set[str]] = {}
    for source, row, text in zip(
        *(cells(gone[key]) for key in ("source", "row", "text")), strict=True
    ):
        answers.setdefault((source, row), set()).add(plain(text))
    near = kept.loc[kept["row"].isin(gone["row"]), ["source", "row"]]
    answered = set(zip(cells(near["source"]), cells(near["row"]), strict=True))
    places = np.flatnonzero(table[CELL_KEYS[1]].isin(gone["row"].dropna()))
    emptied, blanked = [], defaultdict(list)
    for place, values in zip(places, table.iloc[places].to_dict("records"), strict=True):
        key = values.pop(CELL_KEYS[0]), values.pop(CELL_KEYS[1])
        if key in answers and key not in answered:
            emptied.append(place)
        elif key in answers:
            for column, cell in values.items():
                if isinstance(cell, str) and plain(cell) in answers[key]:
                    blanked[column].append(place)
    table = table.copy(deep=False)
    for column, rows in blanked.items():
        set_cells(table, rows, column, [""] * len(rows))
    return table.drop(index=table.index[emptied]).reset_index(drop=True)
