"""Between a request, which names things by number, and its entry in the log, with references."""

from contextlib import suppress
from typing import Any

from argsift.edits import references
from argsift.edits.log import Entry
from argsift.edits.references import Reference
from argsift.edits.requests import Request, checked
from argsift.edits.state import State, Unedited
from argsift.errors import InputError

NOT_OF_THE_REQUEST = ("revision", "time", "number", "may_be_gone")
# What each argument of an edit names. `points` and `quotes` are lists.
POINT_FIELDS = ("point", "points", "into", "leaving")
TEXT_FIELDS = ("comment", "quote", "quotes")
NAMING_FIELDS = (*POINT_FIELDS, *TEXT_FIELDS, "parent", "topic")
REMOVALS = ("exclude_comment", "include_comment")


def with_references(state: State, request: Request) -> Entry:
    def reference(field: str, value: Any) -> Any:
        if isinstance(value, list):
            return [reference(field, one) for one in sorted(set(value))]
        if field == "topic":
            return references.find_topic(state.unedited, value)
        if field == "comment":
            return references.comment_reference(state.unedited, value)
        if field in TEXT_FIELDS:
            return references.quote_reference(state.unedited, value)
        point = state.broad_point(value) if field == "parent" else state.point(value)
        return references.point_reference(value, point)

    return {**request, **{field: reference(field, value) for field, value in _naming(request)}}


def request_of(state: State, entry: Entry) -> tuple[Request, str | None]:
    """Find what the entry names, and say what it falls short by if only some of that is found.

    If it no longer applies, `InputError` gives the reason.
    """
    request = {field: value for field, value in entry.items() if field not in NOT_OF_THE_REQUEST}
    shortfall = None
    for field, value in _naming(entry):
        if not isinstance(value, list):
            request[field] = _find(state, entry, field, value)
            continue
        found, reasons = [], []
        for reference in value:
            try:
                found.append(_find(state, entry, field, reference))
            except InputError as error:
                reasons.append(str(error))
        # A point that a person named stands without its first quotes.
        if reasons and not found and entry["action"] not in ("add_point", "split_point"):
            raise InputError(reasons[0])
        if reasons:
            shortfall = f"Applied to {len(found):,} of {len(value):,} {field}. {reasons[0]}"
        request[field] = found
    return checked(request), shortfall


def edited_topic(entry: Entry) -> str | None:
    """Give the question whose points the entry edits, or None for another kind of edit."""
    if entry["action"] == "add_point":
        return entry.get("topic")
    for field in (*POINT_FIELDS, "parent", "quotes" if entry["action"] == "move_quotes" else ""):
        value = entry.get(field)
        for reference in value if isinstance(value, list) else [value]:
            if isinstance(reference, dict):
                return reference.get("comment", reference).get("topic")
    return None


def with_fresh_references(entry: Entry, before: Unedited, after: Unedited) -> Entry:
    """Name its comments and quotes as they are in `after`, which numbers them as `before` does."""

    def fresh(reference: Reference | list[Reference]) -> Any:
        if isinstance(reference, list):
            return list(map(fresh, reference))
        with suppress(InputError):
            if "comment" in reference:
                return references.quote_reference(after, references.find_quote(before, reference))
            number = references.find_comment(before, reference, entry["action"] in REMOVALS)
            return references.comment_reference(after, number)
        return reference

    return entry | {field: fresh(entry[field]) for field in TEXT_FIELDS if entry.get(field)}


def _naming(fields: Request) -> list[tuple[str, Any]]:
    return [
        (one, fields[one]) for one in fields if one in NAMING_FIELDS and fields[one] is not None
    ]


def _find(state: State, entry: Entry, field: str, reference: Any) -> int | str:
    try:
        if field == "topic":
            return references.find_topic(state.unedited, reference)
        if field == "comment":
            return references.find_comment(state.unedited, reference, entry["action"] in REMOVALS)
        if field in TEXT_FIELDS:
            return references.find_quote(state.unedited, reference)
        points = state.broad_points if field == "parent" else state.points
        return references.find_point(points, reference)
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise InputError("Its line in the log is damaged.") from error
