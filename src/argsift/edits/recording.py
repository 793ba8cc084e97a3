"""Turning an edit that a person asks for into the next entry of the log."""

from datetime import UTC, datetime

from argsift.edits import checking, replay, requests
from argsift.edits.entries import fields_of
from argsift.edits.log import Entry, Log, revision_of
from argsift.edits.state import State
from argsift.errors import InputError


def record(state: State, log: Log, edit: requests.Edit) -> tuple[State, Entry]:
    """Return the state after the edit, and its entry. A bad edit raises `InputError`."""
    entry = next_entry(log, fields_of(state, edit))
    _check_new(state, edit)
    # Through its entry, so that what is seen now is what every replay will give.
    after = replay.after(state, entry)
    if entry["revision"] in after.not_applied:
        raise InputError(after.not_applied[entry["revision"]].reason)
    return after, entry


def next_entry(log: Log, fields: Entry) -> Entry:
    time = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {"revision": revision_of(log) + 1, "time": time, **fields}


def _check_new(state: State, edit: requests.Edit) -> None:
    """Enforce the rules for a new edit that a replay, on what may be other tables, must not."""
    if isinstance(edit, requests.SplitPoint):
        members = state.included(state.point(edit.point).members)
        if not set(edit.quotes) < members:
            raise InputError("To split a point, choose some of its quotes, and not all.")
    elif isinstance(edit, requests.MergePoints) and set(edit.points) == {edit.into}:
        raise InputError("A point cannot be merged with itself.")
    elif isinstance(edit, requests.CheckComment):
        topic = state.comment(edit.comment).topic
        if edit.comment not in checking.sampled_comments(state, topic):
            raise InputError(f"Comment {edit.comment} is not in the sample.")
    elif isinstance(edit, requests.CheckQuote):
        sampled = checking.sampled_quotes(state, state.point(edit.point).topic)
        if edit.quote not in sampled.get(edit.point, []):
            raise InputError(f"Sentence {edit.quote} is not in the sample of that point.")
