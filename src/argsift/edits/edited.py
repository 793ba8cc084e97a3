"""The tables of a map under review."""

from dataclasses import replace
from functools import cache

import pandas as pd

from argsift.edits.exclusion import without_excluded
from argsift.edits.names import (
    broad_placeholder,
    lasting_phrases,
    without_excluded_drafts,
    without_excluded_words,
)
from argsift.edits.state import Quote, State, values_of, with_values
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
    positions, followed = state.unedited.tables.positions, _positions_from_sides(state)
    return with_values(
        positions,
        positions["comment"],
        position=followed | state.labels,
        confidence=dict.fromkeys(followed | state.labels, 1.0),
        decided_by=dict.fromkeys(followed, "edit") | dict.fromkeys(state.labels, "label"),
        label=state.labels,
    )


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
    sentences, before = state.unedited.tables.sentences, state.unedited.quotes
    changed = {one: quote for one, quote in state.quotes.items() if quote != before[one]}
    turned = [one for one, quote in changed.items() if quote.stance != before[one].stance]
    moved = [one for one, quote in changed.items() if quote.points != before[one].points]
    # What the models said of its old side and point says nothing of the new.
    stale = dict.fromkeys([*turned, *moved])
    return with_values(
        sentences,
        sentences["sentence"],
        pinned=state.pinned,
        stance={one: changed[one].stance for one in turned},
        cluster={one: (quote.points or [None])[0] for one, quote in changed.items()},
        also_clusters={one: as_list(quote.points[1:]) for one, quote in changed.items()},
        edited={one: quote.by_person for one, quote in changed.items()},
        confidence=dict.fromkeys(turned, 1.0),
        unsure=dict.fromkeys(turned, False),
        match_scores=stale,
        further_clusters=_near_after_merges(state) | stale,
        # A quote that a person put in a point is a sure match.
        typical={
            one: bool(quote.points)
            for one, quote in changed.items()
            if quote.points[:1] != before[one].points[:1] and (quote.by_person or not quote.points)
        },
    )


def _near_after_merges(state: State) -> dict[int, str | None]:
    """What was near a merged point is near the one that it joined."""
    if not state.merged_into:
        return {}

    @cache
    def near_after(cell: str, quote: Quote) -> str | None:
        points = state.survivors(from_list(cell))
        on_its_side = (one for one in points if state.points[one].stance == quote.stance)
        return as_list(one for one in on_its_side if one not in quote.points)

    lists = state.unedited.tables.sentences.set_index("sentence")["further_clusters"]
    near = numbers_in(lists)
    affected = lists.loc[near.index[near.isin(state.merged_into)].unique()].to_dict()
    return {one: near_after(cell, state.quote(one)) for one, cell in affected.items()}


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
    names = dict(zip(values_of(unedited["parent"]), unedited["parent_name"], strict=True))
    hidden = {point.first_name for point in state.points.values() if point.hidden}
    for number, broad in state.broad_points.items():
        if broad.named:
            names[number] = broad.name
        elif broad.name in hidden:
            names[number] = broad_placeholder(number)
    return names
