"""Which sentences stand for a point in a report, and how their rows are numbered."""

from collections.abc import Collection

import pandas as pd

from argsift.maps.quote_order import quote_rank
from argsift.maps.run import Run
from argsift.maps.tables import MapTables

SHORT_QUOTE = 12  # characters; less seldom makes sense out of its context


def best_quotes(tables: MapTables, points: Collection[int]) -> pd.DataFrame:
    """Return the points' pinned sentences and then their sure matches, each with its `point`."""
    under = tables.counts.memberships["cluster"]
    under = under[under.isin(points)]
    rows = tables.sentences.loc[under.index].assign(point=under.array).reset_index(drop=True)
    rows = rows[rows["pinned"] | (rows["typical"] & (rows["cluster"] == rows["point"]))]
    names = rows["point"].map(tables.clusters.set_index("cluster")["name"])
    rows = rows.assign(
        is_long=rows["text"].str.len() >= SHORT_QUOTE,
        # The name is often one of the sentences, and quoting it again tells the reader least.
        is_new=rows["text"] != names,
        rank=quote_rank(rows),
    )
    return rows.sort_values(["pinned", "is_long", "is_new", "rank"], ascending=False)


def spreadsheet_rows(rows: pd.DataFrame, run: Run) -> pd.Series:
    """Return `row` as a spreadsheet numbers it, or null for a document."""
    return rows["row"] + rows["source"].map(run.row_offsets).astype("Int64").fillna(0)
