"""The columns that list several points in one cell, such as `also_clusters`."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


def numbers_in(lists: pd.Series) -> pd.Series:
    """Return the numbers of such a column, one per row, under their row's index."""
    filled = lists.dropna().astype(str)
    parts = pc.split_pattern(pa.array(filled, pa.large_string()), ";")
    numbers = pc.utf8_trim_whitespace(pc.list_flatten(parts)).cast(pa.int64())
    rows = filled.index[np.asarray(pc.list_parent_indices(parts))]
    return pd.Series(np.array(numbers), rows, name=lists.name)


def from_list(cell: object) -> list[int]:
    return [int(number) for number in cell.split(";")] if isinstance(cell, str) else []


def as_list(numbers: Iterable[int]) -> str | None:
    return "; ".join(map(str, numbers)) or None


def memberships(sentences: pd.DataFrame) -> pd.DataFrame:
    """Return `cluster` and `comment` for each point a sentence counts under, at its index."""
    main = sentences["cluster"].dropna().astype("int64")
    clusters = pd.concat([main, numbers_in(sentences["also_clusters"])])
    return pd.DataFrame({"cluster": clusters, "comment": sentences["comment"].loc[clusters.index]})
