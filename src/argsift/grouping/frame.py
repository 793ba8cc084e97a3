"""A frame is the list of a question's points, wherever they came from.

It is a table of `FRAME_COLUMNS`. `examples` has one text a line. A blank `parent_name` means that
the point stands alone.
"""

from collections.abc import Iterable

import pandas as pd

from argsift.maps.tables import MapTables
from argsift.stances import CON, NONE, PRO

FRAME_COLUMNS = {
    "cluster": "Int64",  # null until the point has its number
    "stance": "str",
    "name": "str",
    "description": "str",
    "examples": "str",
    "parent": "Int64",
    "parent_name": "str",
    "candidate": "bool",  # proposed for the text that a given or reviewed frame leaves out
}
MAX_EXAMPLES = 12  # that are taken from a point's own quotes
_DEFAULTS = {"description": "", "examples": "", "parent_name": "", "candidate": False}


def as_frame(points: pd.DataFrame | list[dict]) -> pd.DataFrame:
    """Complete a table of points, which needs only `stance` and `name`."""
    table = pd.DataFrame(points).reindex(columns=list(FRAME_COLUMNS)).astype(object)
    return table.fillna(_DEFAULTS).astype(FRAME_COLUMNS).reset_index(drop=True)


def as_example(text: str) -> str:
    return " ".join(text.split())


def as_examples(texts: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(map(as_example, texts)))


def all_examples(frame: pd.DataFrame) -> list[str]:
    return [text for lines in frame["examples"] for text in lines.splitlines()]


def frame_of_codes(codes: pd.DataFrame, has_sides: bool) -> pd.DataFrame:
    """Give each of a user's codes a row on its side, or on every side if it has none."""
    # A parent that is also a code heads its own children.
    is_parent = codes["text"].isin(codes["parent"]) & (codes["parent"] == "")
    codes = codes.assign(
        name=codes["text"], parent_name=codes["parent"].mask(is_parent, codes["text"]), parent=None
    )
    if has_sides:
        parts = [
            codes[codes["stance"].isin([side, ""])].assign(stance=side) for side in (PRO, CON, NONE)
        ]
    else:
        parts = [codes.assign(stance=NONE)]
    return as_frame(pd.concat(parts).drop_duplicates(["stance", "name"]))


def frame_of_map(tables: MapTables, topic: str) -> pd.DataFrame:
    """Give a question's points as they stand, with their surest quotes as examples.

    Quotes that a person put in a point come first.
    """
    quotes = tables.sentences[tables.sentences["topic"] == topic]
    quotes = quotes[quotes["typical"] | quotes["edited"]].dropna(subset="cluster")
    quotes = quotes.sort_values(["edited", "centrality", "text"], ascending=[False, False, True])
    surest = quotes.drop_duplicates(["cluster", "text"]).groupby("cluster").head(MAX_EXAMPLES)
    examples = surest.groupby("cluster")["text"].agg(as_examples)
    points = tables.clusters[tables.clusters["topic"] == topic]
    return as_frame(points.assign(examples=points["cluster"].map(examples)))
