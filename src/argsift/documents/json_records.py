"""The rows of a JSON or JSON Lines file."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from argsift.documents import limits
from argsift.documents.header import WORDS_OF_PROSE, Expected
from argsift.documents.opening import decode
from argsift.errors import InputError

SPARSE_FROM_CELLS = 1_000_000
RARE_KEY_SHARE = 0.01
NOT_SPACE = re.compile(r"\S")


class _Rows(NamedTuple):
    rows: list[Any]
    unread: list[str]  # the keys of texts beside the list


def read_json(
    path: Path, expected: Expected, encoding: str | None
) -> tuple[pd.DataFrame, list[str]]:
    """The table, and notes on what was left out."""
    text, _, notes = decode(path, encoding)
    records = list(islice(_values(path, text), limits.MAX_ROWS + 1))
    del text
    records = [row for record in records for row in _resources(record)]
    if len(records) == 1 and _is_empty_page(records[0], expected):
        return pd.DataFrame(), notes
    if len(records) == 1:
        lists = list(_lists_of_rows(_from_pandas(records[0]), expected))
        if len(lists) > 1:
            raise InputError(f"{path} holds several lists. Save the one with the rows by itself.")
        records = lists[0].rows if lists else list(filter(None, records))
        for key in lists[0].unread if lists else []:
            notes.append(f"{path}: {key!r}, beside the list of rows, holds text and was not read.")
    if not records:
        raise InputError(f"{path} is empty.")
    limits.check_table_size(path, rows=len(records))
    if any(isinstance(record, list) for record in records):
        raise InputError(
            f"{path} holds lists within a list. Each row must be an object or a string."
        )
    objects = [record if isinstance(record, dict) else {"text": record} for record in records]
    frame, left_out = flattened(path, objects, expected)
    return frame, notes + left_out


def flattened(
    path: Path, records: list[dict[str, Any]], expected: Expected
) -> tuple[pd.DataFrame, list[str]]:
    """A column for each key, nested ones as `outer.inner`, and notes on those left out."""
    rows = [_flat(record) for record in records]
    counts = Counter(key for row in rows for key in row)
    keys, notes = list(counts), []
    # Where each row has keys of its own, a full table would grow with the square of the rows.
    if len(keys) * len(rows) > SPARSE_FROM_CELLS:
        fewest = RARE_KEY_SHARE * len(rows)
        keys = [key for key in keys if counts[key] >= fewest or key in expected]
        if rare := len(counts) - len(keys):
            example = min(counts, key=counts.__getitem__)
            notes.append(
                f"{path}: left out {rare:,} keys, such as {example!r}, that under "
                f"{RARE_KEY_SHARE:.0%} of the rows have. Name one as a column to read it."
            )
    limits.check_table_size(path, rows=len(rows), columns=len(keys))
    return pd.DataFrame({key: [row.get(key) for row in rows] for key in keys}, dtype=object), notes


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        elif isinstance(value, list) and value and all(isinstance(one, dict) for one in value):
            gathered: dict[str, list[Any]] = {}
            for one in value:
                for name, inner in _flat(one, f"{prefix}{key}.").items():
                    gathered.setdefault(name, []).append(inner)
            flat |= gathered
        else:
            flat[prefix + key] = value
    return flat


def _resources(value: Any) -> list[Any]:
    """JSON:API, as from regulations.gov, has its rows under `data` and other lists beside them."""
    data = value.get("data") if isinstance(value, dict) else None
    items: list[Any] = data if isinstance(data, list) else [data]
    if not items or not all(isinstance(one, dict) and "attributes" in one for one in items):
        return [value]
    rows = []
    for item in items:
        fields = {k: v for k, v in item["attributes"].items() if not isinstance(v, list | dict)}
        rows.append({"id": item.get("id"), "attributes": fields})
    return rows


def _is_empty_page(value: Any, expected: Expected) -> bool:
    """As in `{"comments": [], "page": 3}`."""
    if not isinstance(value, dict) or [] not in value.values():
        return False
    texts = [(key, text) for key, text in value.items() if isinstance(text, str)]
    has_text = any((key in expected and not text.isdigit()) or " " in text for key, text in texts)
    return not has_text and not any(_lists_of_rows(value, expected))


def _from_pandas(value: Any) -> Any:
    """`to_json` writes an object of numbered rows, or of columns whose cells are numbered."""
    inner = list(value.values()) if isinstance(value, dict) else []
    if not inner or not all(isinstance(one, dict) and one for one in inner):
        return value
    if all(map(str.isdigit, value)):
        return inner
    if all(map(str.isdigit, inner[0])) and all(one.keys() == inner[0].keys() for one in inner):
        return [{name: cells[number] for name, cells in value.items()} for number in inner[0]]
    return value


def _lists_of_rows(value: Any, expected: Expected) -> Iterator[_Rows]:
    if isinstance(value, list) and value:
        yield _Rows(value, [])
    elif isinstance(value, dict):
        texts = {key: inner for key, inner in value.items() if isinstance(inner, str)}
        prose = [key for key, text in texts.items() if len(text.split(None, 4)) >= WORDS_OF_PROSE]
        # An object with an expected field is itself a row, and its lists of words are mere tags.
        is_row = any(key in expected for key in texts)
        for key, inner in value.items():
            for found in _lists_of_rows(inner, expected):
                if not is_row or isinstance(found.rows[0], dict) or key in expected:
                    yield _Rows(found.rows, prose + found.unread)


def _values(path: Path, text: str) -> Iterator[Any]:
    """One document or one a line, with numbers kept as they were written."""
    limits.check_table_size(path, cells=text.count('",') - text.count('\\",'))
    objects = fields = 0

    def counted(value: dict[str, Any]) -> dict[str, Any]:
        nonlocal objects, fields
        objects, fields = objects + 1, fields + len(value)
        if objects > limits.MAX_ROWS + limits.HEADER_ALLOWANCE or fields > limits.MAX_CELLS:
            limits.check_table_size(path, rows=objects, cells=fields)
        return value

    decoder = json.JSONDecoder(parse_int=str, parse_float=str, object_hook=counted)
    position = 0
    while start := NOT_SPACE.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value
