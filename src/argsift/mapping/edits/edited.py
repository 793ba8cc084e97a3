"""The tables of a map under review."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from argsift.map_tables import CLUSTER_COLUMNS, MapTables, as_list, from_list, numbers_in
from argsift.mapping.edits.exclusion import without_excluded
from argsift.mapping.edits.state import State, cells, plain, set_cells
from argsift.stances import MIXED, NONE

NAMES_OFFERED = 3
NAME_SHARED_FROM = 0.7  # of its words
LONGEST_NAME = 30  # words


def edited_tables(state: State) -> MapTables:
    positions = edited_positions(state)
    if state.excluded:
        positions = positions[~positions["comment"].isin(state.excluded)]
    return replace(
        without_excluded(state),
        sentences=_sentences(state),
        positions=positions,
        clusters=_clusters(state),
    )._recounted()


def edited_positions(state: State) -> pd.DataFrame:
    """Those of excluded comments too."""
    positions = state.unedited.tables.positions.copy(deep=False)
    followed = _positions_from_sides(state)
    for decided_by, decided in [("edit", followed), ("label", state.labels)]:
        if decided:
            given = positions["comment"].map(decided).astype("str")
            is_given = given.notna()
            positions["position"] = given.fillna(positions["position"])
            positions.loc[is_given, ["confidence", "decided_by"]] = 1.0, decided_by
            if decided_by == "label":
                positions["label"] = given.fillna(positions["label"])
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
        is_open = comment.decided_by == "model" and comment.position != MIXED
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
        near = numbers_in(sentences["further_clusters"])
        rows = sentences.index.get_indexer(near.index[near.isin(state.merged_into)].unique())
        lists = [
            as_list(
                dict.fromkeys(
                    point
                    for point in map(state.survivor, from_list(cell))
                    if state.points[point].stance == state.quote(sentence).stance
                    and point not in state.quote(sentence).points
                )
            )
            for sentence, cell in zip(
                numbers[rows], sentences["further_clusters"].iloc[rows], strict=True
            )
        ]
        set_cells(sentences, rows, "further_clusters", lists)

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
    return sentences


def _clusters(state: State) -> pd.DataFrame:
    """A point of the model's goes when its last quote does."""
    before = state.unedited.points
    clusters = state.unedited.tables.clusters
    phrases = dict(zip(clusters["cluster"].tolist(), cells(clusters["key_phrases"]), strict=True))
    excluded = {one for comment in state.excluded for one in state.unedited.sentences_of[comment]}
    points = {}
    for number, point in state.points.items():
        members = point.members if point.members.isdisjoint(excluded) else point.members - excluded
        if not members and not point.named:
            continue
        original = before[number].members if number in before else members
        if members is not original and (lost := original - members):
            # A name or a phrase must not outstay the quotes that it was taken from.
            phrases[number] = "; ".join(
                phrase
                for phrase in (phrases[number] or "").split("; ")
                if not _says(state, lost, phrase) or _says(state, members, phrase)
            )
            is_theirs = not point.named and _gave_name(state, lost, point.name)
            if is_theirs and not _says(state, members, point.name):
                point = point._replace(name=_name_among(state, members))
        points[number] = point

    broad_names: dict[Any, str] = state.unedited.broad_names | state.broad_names
    candidates = set(clusters.loc[clusters["candidate"], "cluster"])
    columns = {
        "cluster": list(points),
        "key_phrases": [phrases.get(number, "") for number in points],
        "parent_name": [broad_names.get(point.parent) for point in points.values()],
        "candidate": [number in candidates and not points[number].named for number in points],
    }
    for name in ("topic", "stance", "name", "parent", "hidden", "edited"):
        columns[name] = [getattr(point, name) for point in points.values()]
    table = clusters.set_axis(clusters["cluster"].to_numpy()).reindex(list(points))
    arrays = {
        name: pd.Series(values, dtype=CLUSTER_COLUMNS[name]) for name, values in columns.items()
    }
    return table.reset_index(drop=True).assign(**arrays)


def _name_among(state: State, members: frozenset[int]) -> str:
    """The shortest of the most typical quotes."""
    table = state.unedited.tables.sentences
    centrality = table["centrality"].fillna(0).set_axis(table["sentence"]).loc[sorted(members)]
    texts = [state.unedited.text_of[one] for one in centrality.nlargest(NAMES_OFFERED).index]
    words = min(texts, key=len).split()
    return " ".join(words[:LONGEST_NAME]) + ("…" if words[LONGEST_NAME:] else "")


def _gave_name(state: State, sentences: frozenset[int], name: str) -> bool:
    """A name is a sentence or one of its clauses, with a word or two changed at most."""
    words = set(plain(name).split())
    shared = (words.intersection(state.unedited.plain_text(one).split()) for one in sentences)
    return any(len(own) >= NAME_SHARED_FROM * len(words) for own in shared)


def _says(state: State, sentences: frozenset[int], words: str) -> bool:
    wanted = plain(words)
    return any(wanted in state.unedited.plain_text(sentence) for sentence in sentences)
