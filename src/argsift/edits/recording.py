"""Turning an edit that a person asks for into the next entry of the log."""

from datetime import UTC, datetime

from argsift.edits import checking, replay, requests
from argsift.edits.entries import fields_of
from argsift.edits.log import Entry, Log, revision_of
from argsift.edits.state import State
from argsift.errors import InputError
from argsift.maps.tables import MapTables

NUMBERED = {"add_point": "cluster", "split_point": "cluster", "add_broad_point": "parent"}


def record(state: State, log: Log, edit: requests.Edit) -> tuple[State, Entry]:
    """Return the state after the edit, and its entry. A bad edit raises `InputError`."""
    entry = next_entry(log, fields_of(state, edit))
    if column := NUMBERED.get(edit.action):
        in_use = state.points if column == "cluster" else state.broad_points
        entry["number"] = max(highest_numbers(state.unedited.tables, log)[column], 0, *in_use) + 1
    _check_new(state, edit)
    # Through its entry, so that what is seen now is what every replay will give.
    after = replay.after(state, entry)
    if entry["revision"] in after.not_applied:
        raise InputError(after.not_applied[entry["revision"]].reason)
    return after, entry


def next_entry(log: Log, fields: Entry) -> Entry:
    time = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {"revision": revision_of(log) + 1, "time": time, **fields}


def highest_numbers(unedited: MapTables, log: Log) -> dict[str, int]:
    """Give the highest `cluster` and `parent` that were ever used, also by an undone edit."""
    run, clusters = unedited.run, unedited.clusters
    used = {
        "cluster": [run.highest_cluster, *clusters["cluster"]],
        "parent": [run.highest_parent, *clusters["parent"].dropna()],
    }
    for entry in log:
        if entry["action"] in NUMBERED and isinstance(entry.get("number"), int):
            used[NUMBERED[entry["action"]]].append(entry["number"])
    return {column: int(max(numbers)) for column, numbers in used.items()}


def _check_new(state: State, edit: requests.Edit) -> None:
    """Enforce the rules for a new edit that a replay, on what may be other tables, must not."""
    if isinstance(edit, requests.SplitPoint):
        members = state.included(state.point(edit.point).members)
        if not edit.quotes or not set(edit.quotes) < members:
            raise InputError("To split a point, choose some of its quotes, and not all.")
    elif isinstance(edit, requests.MergePoints) and set(edit.points) == {edit.into}:
        raise InputError("A point cannot be merged with itself.")
    elif isinstance(edit, requests.IncludeComment) and edit.comment not in state.excluded:
        raise InputError("That comment is not excluded.")
    elif isinstance(edit, requests.AcceptCandidate) and not state.point(edit.point).candidate:
        raise InputError("That point is not a candidate.")
    elif isinstance(edit, requests.CheckComment):
        topic = state.comment(edit.comment).topic
        if edit.comment not in checking.sampled_comments(state, topic):
            raise InputError(f"Comment {edit.comment} is not in the sample.")
    elif isinstance(edit, requests.CheckQuote):
        sampled = checking.sampled_quotes(state, state.point(edit.point).topic)
        if edit.quote not in sampled.get(edit.point, []):
            raise InputError(f"Sentence {edit.quote} is not in the sample of that point.")
