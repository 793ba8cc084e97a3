"""The rows of a JSON or JSON Lines file."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from argsift.documents.files import read_text
from argsift.documents.header import name_key
from argsift.errors import InputError


def json_records(path: Path, known_names: Collection[str]) -> list[dict[str, Any]]:
    records = list(_values(read_text(path)))
    if len(records) == 1:
        lists = list(_lists_of_rows(records[0], set(map(name_key, known_names))))
        if len(lists) > 1:
            raise InputError(f"{path} holds several lists. Save the one with the rows by itself.")
        records = lists[0] if lists else list(filter(None, records))
    if not records:
        raise InputError(f"{path} is empty.")
    if any(isinstance(record, list) for record in records):
        raise InputError(
            f"{path} holds lists within a list. Each row must be an object or a string."
        )
    return [record if isinstance(record, dict) else {"text": record} for record in records]


def _lists_of_rows(value: Any, known: set[str]) -> Iterator[list[Any]]:
    if isinstance(value, list) and value:
        yield value
    elif isinstance(value, dict):
        # An object with an expected field is itself a row, and its lists of words are mere tags.
        is_row = any(name_key(key) in known and isinstance(value[key], str) for key in value)
        for key, inner in value.items():
            for found in _lists_of_rows(inner, known):
                if not is_row or isinstance(found[0], dict) or name_key(key) in known:
                    yield found


def _values(text: str) -> Iterator[Any]:
    """One document or one a line, with numbers kept as they were written."""
    decoder, position = json.JSONDecoder(parse_int=str, parse_float=str), 0
    while position < len(text):
        if text[position].isspace():
            position += 1
        else:
            value, position = decoder.raw_decode(text, position)
            yield value
