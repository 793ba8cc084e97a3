"""Between an edit, which names things by number, and its entry in the log, which does not."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from argsift.edits import references, requests
from argsift.edits.actions import free_number
from argsift.edits.log import Entry
from argsift.edits.references import Reference
from argsift.edits.state import State, words_in
from argsift.errors import InputError

NAME_CHARACTERS = 60
NOT_OF_THE_EDIT = ("revision", "time", "number", "may_be_gone")


class Found(NamedTuple):
    edit: requests.Edit
    shortfall: str | None  # if only some of its quotes or points were found


def fields_of(state: State, edit: requests.Edit) -> Entry:
    """The edit's fields, with references in the place of numbers."""
    unedited = state.unedited
    fields = edit.model_dump()
    for name, value in fields.items():
        if name in ("point", "into", "leaving") and value is not None:
            fields[name] = references.point_reference(state, value)
        elif name == "points":
            fields[name] = [references.point_reference(state, one) for one in dict.fromkeys(value)]
        elif name == "parent":
            fields[name] = references.broad_reference(state, value)
        elif name == "quote":
            fields[name] = references.quote_reference(unedited, value)
        elif name == "quotes":
            fields[name] = [references.quote_reference(unedited, one) for one in sorted(set(value))]
        elif name == "comment":
            excerpt = not isinstance(edit, requests.ExcludeComment)
            fields[name] = references.comment_reference(unedited, value, excerpt)
        elif name == "topic":
            fields[name] = references.find_topic(unedited, value)
    if isinstance(edit, requests.AddPoint | requests.SplitPoint):
        fields["number"] = free_number(state)
    return fields


def edit_of(state: State, entry: Entry) -> Found:
    """Raises `InputError`, with the reason, if the entry no longer applies."""
    try:
        return _edit_of(state, entry)
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise InputError("Its line in the log is damaged.") from error


def _edit_of(state: State, entry: Entry) -> Found:
    unedited, action = state.unedited, entry["action"]
    if action == "split_point" and not _find_each(state, "points", [entry["point"]])[0]:
        return _split_as_new_point(state, entry)
    fields = {name: value for name, value in entry.items() if name not in NOT_OF_THE_EDIT}
    shortfall = None
    for name, value in fields.items():
        if name in ("point", "into") and value is not None:
            fields[name] = references.find_point(state, value)
        elif name == "leaving" and value is not None:
            fields[name] = _point_to_leave(state, value, is_needed=entry["point"] is None)
        elif name == "parent":
            fields[name] = references.find_broad(state, value)
        elif name == "quote":
            fields[name] = references.find_quote(unedited, value)
        elif name in ("points", "quotes"):
            fields[name], reasons = _find_each(state, name, value)
            if reasons and not fields[name] and action != "add_point":
                raise InputError(reasons[0])
            if reasons:
                shortfall = (
                    f"Applied to {len(fields[name]):,} of {len(value):,} {name}. {reasons[0]}"
                )
        elif name == "comment":
            # What is unfit to publish stays so when the question is reworded.
            on_any_topic = action in ("exclude_comment", "include_comment")
            fields[name] = references.find_comment(unedited, value, on_any_topic)
        elif name == "topic":
            fields[name] = references.find_topic(unedited, value)
    if action in ("rename_point", "remove_point", "hide_point", "set_point_side"):
        _require_same_name(state, fields["point"], entry["point"])
    elif action == "merge_points":
        for reference in entry["points"]:
            found, _ = _find_each(state, "points", [reference])
            if found and found != [fields["into"]]:
                _require_same_name(state, found[0], reference)
    return Found(requests.as_edit(fields), shortfall)


def _split_as_new_point(state: State, entry: Entry) -> Found:
    """The part that a person split off and named stands without the point that it came from."""
    quotes, reasons = _find_each(state, "quotes", entry["quotes"])
    if not quotes:
        raise InputError(reasons[0])
    fields = {name: entry["point"][name] for name in ("topic", "stance")}
    fields |= {"action": "add_point", "name": entry["name"], "quotes": entry["quotes"]}
    return _edit_of(state, fields)


def _require_same_name(state: State, number: int, reference: Reference) -> None:
    """An edit of one point must not undo the name that a person or a code frame gave another."""
    point = state.points[number]
    if point.named and point.name != reference["name"]:
        raise InputError(f"The point is now one with “{point.name}”.")


def _point_to_leave(state: State, reference: Reference, is_needed: bool) -> int | None:
    """A quote can still go to its new point when the old one is no more."""
    try:
        return references.find_point(state, reference)
    except InputError:
        if is_needed:
            raise
        return None


def _find_each(state: State, kind: str, wanted: list[Reference]) -> tuple[list[int], list[str]]:
    """Those that are found, and why the others are not."""
    found, reasons = [], []
    for reference in wanted:
        try:
            if kind == "points":
                found.append(references.find_point(state, reference))
            else:
                found.append(references.find_quote(state.unedited, reference))
        except InputError as error:
            reasons.append(str(error))
    return found, reasons


def describe(entry: Entry, unquotable: Sequence[str] = ()) -> str:
    """One sentence. It quotes no comment, and no point's name taken from an `unquotable` text."""
    try:
        return _describe(entry, unquotable)
    except (KeyError, TypeError, AttributeError, IndexError):
        return f"Edit {entry['revision']}"


def _describe(entry: Entry, unquotable: Sequence[str]) -> str:
    def named(reference: Reference | None) -> str:
        if reference is None:
            return "no point"
        name = reference["name"]
        if any(words_in(name) <= words_in(text) for text in unquotable):
            return "a point"
        return f"“{name if len(name) <= NAME_CHARACTERS else name[:NAME_CHARACTERS] + '…'}”"

    words: dict[str, Any] = dict(entry)
    for field in {"point", "into", "parent"}.intersection(entry):
        words[field] = named(entry[field])
    if "points" in entry:
        words["points"] = ", ".join(map(named, entry["points"]))
    if "comment" in entry:
        words["comment"] = _comment(entry["comment"])
    if len(quotes := entry.get("quotes", [])) == 1:
        words["quotes"] = f"a quote from {_comment(quotes[0]['comment'])}"
    else:
        words["quotes"] = f"{len(quotes):,} quotes"
    is_reversal = False in (entry.get("hidden"), entry.get("counted"), entry.get("pinned"))
    return (REVERSALS if is_reversal else WORDINGS)[entry["action"]].format_map(words)


def _comment(reference: Reference) -> str:
    return f"comment {reference['id']}" if "id" in reference else "a comment"


WORDINGS = {
    "rename_point": "Rename {point} to “{name}”",
    "rename_broad_point": "Rename the broad point {parent} to “{name}”",
    "merge_points": "Merge {points} into {into}",
    "split_point": "Split “{name}” from {point}",
    "add_point": "Add the point “{name}”",
    "remove_point": "Remove {point}",
    "hide_point": "Hide {point}",
    "move_quotes": "Move {quotes} to {point}",
    "set_further_point": "Also count {quotes} under {point}",
    "set_side": "Set the side of {quotes} to {stance}",
    "set_point_side": "Set the side of {point} to {stance}",
    "set_position": "Set the position of {comment} to {position}",
    "exclude_comment": "Exclude {comment}",
    "include_comment": "Include {comment} again",
    "pin_quotes": "Pin {quotes}",
    "learn": "Learn from the labels",
    "draw_sample": "Draw a sample of {size}",
    "check_comment": "Check {comment} of the sample",
    "check_quote": "Check a quote of {point}",
}
REVERSALS = {
    "hide_point": "Show {point} again",
    "set_further_point": "Take {quotes} out of {point}",
    "pin_quotes": "Unpin {quotes}",
}
