"""The tables of a map under review."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from argsift.edits.exclusion import without_excluded
from argsift.edits.names import (
    broad_placeholder,
    lasting_phrases,
    without_excluded_drafts,
    without_excluded_words,
)
from argsift.edits.state import Quote, State, cells, set_cells
from argsift.maps.point_lists import as_list, from_list, numbers_in
from argsift.maps.tables import CLUSTER_COLUMNS, MapTables
from argsift.stances import MIXED, NONE


def edited_tables(state: State) -> MapTables:
    positions = edited_positions(state)
    if state.excluded:
        positions = positions[~positions["comment"].isin(state.excluded)]
    return replace(
        without_excluded(state),
        sentences=_sentences(state),
        positions=positions,
        clusters=_clusters(state),
        run=without_excluded_drafts(state, state.unedited.tables.run),
    ).recounted()


def edited_positions(state: State) -> pd.DataFrame:
    """Those of excluded comments too."""
    positions = state.unedited.tables.positions.copy(deep=False)
    followed = _positions_from_sides(state)
    decided = followed | state.labels
    if not decided:
        return positions
    numbers = pd.Index(positions["comment"])
    rows = numbers.get_indexer(list(decided))
    deciders = ["label" if comment in state.labels else "edit" for comment in decided]
    set_cells(positions, rows, "position", list(decided.values()))
    set_cells(positions, rows, "confidence", [1.0] * len(rows))
    set_cells(positions, rows, "decided_by", deciders)
    set_cells(positions, numbers.get_indexer(list(state.labels)), "label", [*state.labels.values()])
    return positions


def _positions_from_sides(state: State) -> dict[int, str]:
    """The model's position gives way when a person has put all of its arguments on one side."""
    unedited = state.unedited
    turned = {
        unedited.comment_of[sentence]
        for sentence, quote in state.quotes.items()
        if quote.by_person and quote.stance != unedited.quotes[sentence].stance
    }
    positions = {}
    for number in turned:
        comment = unedited.comments[number]
        sides = {state.quote(one).stance for one in unedited.sentences_of[number]} - {NONE}
        is_given = comment.decided_by in ("label", "closed answer")
        is_open = not is_given and comment.position != MIXED
        if is_open and len(sides) == 1 and comment.position not in sides:
            positions[number] = sides.pop()
    return positions


def _sentences(state: State) -> pd.DataFrame:
    sentences = state.unedited.tables.sentences.copy(deep=False)
    numbers = pd.Index(sentences["sentence"])
    if state.pinned:
        set_cells(
            sentences, numbers.get_indexer(list(state.pinned)), "pinned", [*state.pinned.values()]
        )
    if state.merged_into:
        _follow_merges(state, sentences)

    before = state.unedited.quotes
    changed = {number: quote for number, quote in state.quotes.items() if quote != before[number]}
    if not changed:
        return sentences
    rows = numbers.get_indexer(list(changed))
    quotes = changed.values()
    set_cells(sentences, rows, "stance", [quote.stance for quote in quotes])
    set_cells(sentences, rows, "cluster", [(quote.points or [None])[0] for quote in quotes])
    set_cells(sentences, rows, "also_clusters", [as_list(quote.points[1:]) for quote in quotes])
    set_cells(sentences, rows, "edited", [quote.by_person for quote in quotes])
    # What the models said of its old side and point says nothing of the new.
    turned = numbers.get_indexer(
        [one for one in changed if changed[one].stance != before[one].stance]
    )
    moved = numbers.get_indexer(
        [one for one in changed if changed[one].points != before[one].points]
    )
    set_cells(sentences, turned, "confidence", [1.0] * len(turned))
    set_cells(sentences, turned, "unsure", [False] * len(turned))
    stale = np.union1d(turned, moved)
    for column in ("match_scores", "further_clusters"):
        set_cells(sentences, stale, column, [None] * len(stale))
    # A quote that a person put in a point is a sure match.
    placed = [one for one in changed if changed[one].points[:1] != before[one].points[:1]]
    placed = [one for one in placed if changed[one].by_person or not changed[one].points]
    is_typical = [bool(changed[one].points) for one in placed]
    set_cells(sentences, numbers.get_indexer(placed), "typical", is_typical)
    return sentences


def _follow_merges(state: State, sentences: pd.DataFrame) -> None:
    """What was near a merged point is near the one that it joined."""

    @cache
    def near_after(cell: str, quote: Quote) -> str | None:
        points = state.survivors(from_list(cell))
        on_its_side = (one for one in points if state.points[one].stance == quote.stance)
        return as_list(one for one in on_its_side if one not in quote.points)

    near = numbers_in(sentences["further_clusters"])
    rows = sentences.index.get_indexer(near.index[near.isin(state.merged_into)].unique())
    quotes = map(state.quote, sentences["sentence"].iloc[rows].tolist())
    lists = map(near_after, sentences["further_clusters"].iloc[rows].tolist(), quotes)
    set_cells(sentences, rows, "further_clusters", list(lists))


def _clusters(state: State) -> pd.DataFrame:
    """Make the table of points. One that the model named goes when its last quote does."""
    unedited = without_excluded_words(state)
    unedited = unedited.set_axis(unedited["cluster"].to_numpy())
    names, phrases = unedited["name"].to_dict(), unedited["key_phrases"].fillna("").to_dict()
    before, excluded = state.unedited.points, state.excluded_sentences()
    points = {}
    for number, point in state.points.items():
        members = point.members - excluded if excluded else point.members
        if members or point.named:
            points[number] = point if point.named else point._replace(name=names[number])
        if number in before and point.members is not before[number].members:
            phrases[number] = lasting_phrases(
                state, phrases[number], before[number].members, members
            )

    parent_names = _broad_names(state, unedited)
    columns = {
        "cluster": list(points),
        "key_phrases": [phrases.get(number, "") for number in points],
        "parent_name": [parent_names.get(point.parent) for point in points.values()],
    }
    for name in ("topic", "stance", "name", "parent", "candidate", "hidden", "edited"):
        columns[name] = [getattr(point, name) for point in points.values()]
    arrays = {
        name: pd.Series(values, dtype=CLUSTER_COLUMNS[name]) for name, values in columns.items()
    }
    return unedited.reindex(list(points)).reset_index(drop=True).assign(**arrays)


def _broad_names(state: State, unedited: pd.DataFrame) -> dict[int | None, str]:
    """Give the names by number. The model's does not stay if it is a hidden point's too."""
    names = dict(zip(cells(unedited["parent"]), unedited["parent_name"], strict=True))
    hidden = {point.first_name for point in state.points.values() if point.hidden}
    for number, broad in state.broad_points.items():
        if broad.named:
            names[number] = broad.name
        elif broad.name in hidden:
            names[number] = broad_placeholder(number)
    return names
