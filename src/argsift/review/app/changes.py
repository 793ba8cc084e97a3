"""What an edit changed, so that the page need not load the whole map again."""

from typing import Any

import pandas as pd

from argsift.maps.tables import MapTables
from argsift.outputs.page_closed import closed_data
from argsift.outputs.page_data import page_data

# The columns that the page shows and an edit can change.
OF_COMMENTS = ["position", "confidence", "decided_by"]
OF_SENTENCES = [
    *("stance", "confidence", "cluster", "also_clusters", "further_clusters"),
    *("centrality", "pinned", "edited", "typical"),
]


def changes(before: MapTables, after: MapTables) -> dict[str, Any]:
    """The page's data with only the comments that differ, and the numbers of the `removed`."""
    comments = _differing(before.positions, after.positions, "comment", OF_COMMENTS)
    sentences = _differing(before.sentences, after.sentences, "sentence", OF_SENTENCES)
    removed = pd.Index(before.positions["comment"]).difference(after.positions["comment"])
    data = page_data(after, only=comments.union(sentences)) | {"removed": removed.tolist()}
    if len(before.closed_answers) != len(after.closed_answers):
        data["closed"] = closed_data(after)
    return data


def _differing(before: pd.DataFrame, after: pd.DataFrame, key: str, columns: list[str]) -> pd.Index:
    """The comments of the rows of `after` that are new, or that differ in `columns`."""
    places = pd.Index(before[key]).get_indexer(after[key])
    differs = places < 0
    has_same_rows = before[key].equals(after[key])
    for column in columns:
        new = after[column].array
        old = before[column].array
        if not has_same_rows:
            old = old.take(places, allow_fill=True)
        if not new.equals(old):
            is_same = pd.array(old == new, "boolean").fillna(False) | (old.isna() & new.isna())
            differs |= ~is_same.to_numpy(bool)
    return pd.Index(after["comment"][differs].unique())
