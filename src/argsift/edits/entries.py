"""Between an edit, which names things by number, and its entry in the log, which has references."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from argsift.edits import references, requests
from argsift.edits.log import Entry
from argsift.edits.references import Reference
from argsift.edits.state import State, Unedited
from argsift.errors import InputError

NOT_OF_THE_EDIT = ("revision", "time", "number", "may_be_gone")
# What each field of an edit names. `points` and `quotes` are lists.
POINT_FIELDS = ("point", "points", "into", "leaving")
TEXT_FIELDS = ("comment", "quote", "quotes")
REMOVALS = ("exclude_comment", "include_comment")


class Found(NamedTuple):
    edit: requests.Edit
    shortfall: str | None  # if only some of its quotes or points were found


def fields_of(state: State, edit: requests.Edit) -> Entry:
    """Return the edit's fields, with references in the place of numbers."""
    makers: dict[str, Callable] = {
        **dict.fromkeys(
            POINT_FIELDS, lambda one: references.point_reference(one, state.point(one))
        ),
        "parent": lambda one: references.point_reference(one, state.broad_point(one)),
        "comment": partial(references.comment_reference, state.unedited),
        **dict.fromkeys(["quote", "quotes"], partial(references.quote_reference, state.unedited)),
        "topic": partial(references.find_topic, state.unedited),
    }
    fields = edit.model_dump()
    for name, value in fields.items():
        if name in makers and isinstance(value, list):
            fields[name] = [makers[name](one) for one in sorted(set(value))]
        elif name in makers and value is not None:
            fields[name] = makers[name](value)
    return fields


def edit_of(state: State, entry: Entry) -> Found:
    """Find what the entry names. If it no longer applies, `InputError` gives the reason."""
    try:
        return _edit_of(state, entry)
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise InputError("Its line in the log is damaged.") from error


def _edit_of(state: State, entry: Entry) -> Found:
    unedited, is_removal = state.unedited, entry["action"] in REMOVALS
    finders: dict[str, Callable] = {
        **dict.fromkeys(POINT_FIELDS, partial(references.find_point, state.points)),
        "parent": partial(references.find_point, state.broad_points),
        "comment": partial(references.find_comment, unedited, is_removal=is_removal),
        **dict.fromkeys(["quote", "quotes"], partial(references.find_quote, unedited)),
        "topic": partial(references.find_topic, unedited),
    }
    fields = {name: value for name, value in entry.items() if name not in NOT_OF_THE_EDIT}
    shortfall = None
    for name, value in fields.items():
        if name in finders and isinstance(value, list):
            fields[name], reasons = _find_each(finders[name], value)
            # A point that a person named stands without its first quotes.
            if reasons and not fields[name] and entry["action"] not in ("add_point", "split_point"):
                raise InputError(reasons[0])
            if reasons:
                found = len(fields[name])
                shortfall = f"Applied to {found:,} of {len(value):,} {name}. {reasons[0]}"
        elif name in finders and value is not None:
            fields[name] = finders[name](value)
    return Found(requests.as_edit(fields), shortfall)


def _find_each(find: Callable, wanted: list[Reference]) -> tuple[list[int], list[str]]:
    """Return those that are found, and why the others are not."""
    found, reasons = [], []
    for reference in wanted:
        try:
            found.append(find(reference))
        except InputError as error:
            reasons.append(str(error))
    return found, reasons


def edited_topic(entry: Entry) -> str | None:
    """Give the question whose points the entry edits, or None for another kind of edit."""
    if entry["action"] == "add_point":
        return entry.get("topic")
    for name in (*POINT_FIELDS, "parent", "quotes" if entry["action"] == "move_quotes" else ""):
        for reference in _as_list(entry.get(name)):
            return reference.get("comment", reference).get("topic")
    return None


def with_fresh_references(entry: Entry, before: Unedited, after: Unedited) -> Entry:
    """Name its comments and quotes as they are in `after`, which numbers them as `before` does."""

    def fresh(reference: Reference) -> Reference:
        with suppress(InputError):
            if "comment" in reference:
                return references.quote_reference(after, references.find_quote(before, reference))
            number = references.find_comment(before, reference, entry["action"] in REMOVALS)
            return references.comment_reference(after, number)
        return reference

    named = {name: entry[name] for name in TEXT_FIELDS if entry.get(name)}
    return entry | {
        name: list(map(fresh, value)) if isinstance(value, list) else fresh(value)
        for name, value in named.items()
    }


def _as_list(value: object) -> list[Reference]:
    values = value if isinstance(value, list) else [value]
    return [one for one in values if isinstance(one, dict)]
