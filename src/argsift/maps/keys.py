"""Keys that name a comment in every run of a map, whatever its row and its number."""

import hashlib
from collections import Counter
from pathlib import Path, PurePath

import pandas as pd

from argsift.surveys.reading import CELL_KEYS

SETTING_CHARACTERS = 4


def digest(text: str) -> str:
    return hashlib.blake2b(" ".join(text.split()).encode(), digest_size=6).hexdigest()


def path_key(path: Path) -> str:
    """Name a file without showing its path, which may hold a person's name."""
    return digest(path.resolve().as_uri().casefold())


def comment_keys(comments: pd.DataFrame, cells: pd.DataFrame) -> pd.Series:
    """Make each comment's key from its text and its id, or else from the other cells of its row.

    A key starts with a digest of the setting that it holds in: the question, and for want of an
    id the table's columns or the document's name. Comments that nothing tells apart are numbered.
    """
    contents = cells.drop(columns=CELL_KEYS)
    rows: dict[tuple, int] = {}
    if not contents.empty and comments["id"].isna().any():
        places = cells[CELL_KEYS].itertuples(index=False, name=None)
        rows = dict(zip(places, pd.util.hash_pandas_object(contents, index=False), strict=True))
    headers = " ".join(map(str, contents.columns))

    keys, seen = [], Counter[str]()
    columns = comments[["source", "row", "id", "topic", "text"]].to_numpy(object, na_value=None)
    for source, row, id_, topic, text in columns:
        if id_ is not None:
            setting, sender = "", id_
        elif (source, row) in rows:
            setting, sender = headers, rows[source, row]
        else:
            setting, sender = PurePath(source).name, ""
        key = digest(f"{topic.casefold()} {setting}")[:SETTING_CHARACTERS]
        key += digest(f"{sender} {text}")
        keys.append(f"{key}-{seen[key]}" if seen[key] else key)
        seen[key] += 1
    return pd.Series(keys, comments.index, dtype="str")
