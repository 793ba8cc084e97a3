"""Numbers for points, which last from one run of a map to the next."""

from typing import NamedTuple

import pandas as pd

from argsift.maps.tables import MapTables

SAME_POINT_FROM = 0.5  # of the smaller point's texts, among those that both maps have
KEY = ["topic", "stance", "text"]


class Numbered(NamedTuple):
    numbers: pd.Series  # by the provisional number
    highest: int  # ever given, also to a point that is gone


def lasting_numbers(
    clusters: pd.DataFrame, sentences: pd.DataFrame, earlier: MapTables | None, column: str
) -> Numbered:
    """Numbers in place of the provisional ones in `column`, which is `cluster` or `parent`.

    A point takes the number of the earlier one that it shares most texts with, and a code that
    of the code with its name. Others get numbers that no point has had.
    """
    provisional = sorted(clusters[column].dropna().unique())
    kept: dict[int, int] = {}
    highest = 0
    if earlier is not None and _shares_text(sentences, earlier.sentences):
        recorded = getattr(earlier.run, f"highest_{column}")
        highest = int(max([recorded, *earlier.clusters[column].dropna()]))
        pairs = _same_names(clusters, earlier.clusters, column)
        pairs += _shared_members(clusters, sentences, earlier, column)
        taken: set[int] = set()
        for new, old in pairs:
            if new not in kept and old not in taken:
                kept[new] = old
                taken.add(old)
    for number in provisional:
        if number not in kept:
            highest += 1
            kept[number] = highest
    return Numbered(pd.Series(kept, dtype="Int64"), highest)


def _shares_text(sentences: pd.DataFrame, earlier: pd.DataFrame) -> bool:
    columns = ["topic", "text"]
    return not sentences[columns].drop_duplicates().merge(earlier[columns]).empty


def _same_names(now: pd.DataFrame, before: pd.DataFrame, column: str) -> list[tuple[int, int]]:
    """A code is known by its name, also when nothing matches it."""
    keys = ["topic", "stance", "name" if column == "cluster" else "parent_name"]
    codes, listed = (
        rows[[*keys, column]].dropna().astype(dict.fromkeys(keys, str))
        for rows in (now[now["is_code"]], before)
    )
    pairs = codes.merge(listed, on=keys, suffixes=("", "_before"))
    return list(zip(pairs[column], pairs[f"{column}_before"], strict=True))


def _shared_members(
    clusters: pd.DataFrame, sentences: pd.DataFrame, earlier: MapTables, column: str
) -> list[tuple[int, int]]:
    """Pairs of a new and an old number, those that share the most texts first."""
    now = _members(clusters, sentences, column).rename(columns={"number": "new"})
    before = _members(earlier.clusters, earlier.sentences, column).rename(columns={"number": "old"})
    both = now.merge(before, on=KEY)
    pairs = both.groupby(["new", "old"]).size().rename("shared").reset_index()
    smaller = pd.concat(
        [pairs[side].map(both[side].value_counts()) for side in ("new", "old")], axis=1
    ).min(axis=1)
    pairs = pairs[pairs["shared"] >= SAME_POINT_FROM * smaller]
    pairs = pairs.sort_values("shared", ascending=False, kind="stable")
    return list(zip(pairs["new"], pairs["old"], strict=True))


def _members(clusters: pd.DataFrame, sentences: pd.DataFrame, column: str) -> pd.DataFrame:
    numbers = pd.Series(clusters[column].array, clusters["cluster"].to_numpy("int64"))
    members = sentences[KEY].astype(str).assign(number=sentences["cluster"].map(numbers))
    return members.astype({"number": "Int64"}).drop_duplicates()
