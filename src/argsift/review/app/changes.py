"""What an edit changed, so that the page need not load the whole map again."""

from typing import Any

import pandas as pd
from pandas.util import hash_pandas_object

from argsift.maps.tables import MapTables
from argsift.outputs.page_data import closed_data, page_data

# The columns that the page shows and an edit can change.
OF_COMMENTS = ["position", "confidence", "decided_by"]
OF_SENTENCES = [
    *("stance", "confidence", "cluster", "also_clusters", "further_clusters"),
    *("centrality", "pinned", "edited", "typical"),
]


def changes(before: MapTables, after: MapTables) -> dict[str, Any]:
    """Return the page's data for the comments that differ, and the numbers of the `removed`."""
    comments = _differing(before.positions, after.positions, "comment", OF_COMMENTS)
    sentences = _differing(before.sentences, after.sentences, "sentence", OF_SENTENCES)
    removed = pd.Index(before.positions["comment"]).difference(after.positions["comment"])
    data = page_data(after, only=comments.union(sentences)) | {"removed": removed.tolist()}
    if len(before.closed_answers) != len(after.closed_answers):
        data["closed"] = closed_data(after)
    return data


def _differing(before: pd.DataFrame, after: pd.DataFrame, key: str, columns: list[str]) -> pd.Index:
    """Return the comments of the rows of `after` that are new, or that differ in `columns`."""
    compared = [key, *(name for name in columns if not after[name].equals(before[name]))]
    old, new = (hash_pandas_object(rows[compared], index=False) for rows in (before, after))
    return pd.Index(after["comment"][~new.isin(old)].unique())
