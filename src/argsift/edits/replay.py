"""Applying a log to the tables that the models made, and adding an edit to it."""

from dataclasses import replace
from functools import reduce

from argsift.edits import summary
from argsift.edits.actions import ACTIONS
from argsift.edits.checking import checked_figures
from argsift.edits.edited import edited_tables
from argsift.edits.entries import request_of, with_references
from argsift.edits.log import Entry, Log, next_entry, stacks
from argsift.edits.requests import Request, checked
from argsift.edits.state import Failure, State, Unedited
from argsift.errors import InputError
from argsift.maps.tables import MapTables


def with_edits(unedited: MapTables, log: Log) -> MapTables:
    if not log:
        return unedited
    return tables_after(replayed(unedited, log), log)


def replayed(unedited: MapTables, log: Log) -> State:
    return reduce(after, stacks(log).in_force, State.of(Unedited(unedited)))


def after(state: State, entry: Entry, is_new: bool = False) -> State:
    """Apply one entry. If it no longer applies, it changes nothing, and is noted."""
    changed = replace(state.copy(), entry=entry, is_new=is_new)
    try:
        request, shortfall = request_of(state, entry)
        ACTIONS[request.pop("action")].function(changed, **request)
        if shortfall is not None:
            changed.not_applied[entry["revision"]] = Failure(shortfall, partly=True)
    except InputError as error:
        changed = state.copy()
        if not entry.get("may_be_gone"):
            changed.not_applied[entry["revision"]] = Failure(str(error))
    return changed


def record(state: State, log: Log, request: Request) -> tuple[State, Entry]:
    """Return the state after a new edit, and the log's next entry. A bad edit is refused."""
    entry = next_entry(log, with_references(state, checked(request)))
    if column := ACTIONS[entry["action"]].makes:
        in_use = state.points if column == "cluster" else state.broad_points
        entry["number"] = max([highest_numbers(state.unedited.tables, log)[column], *in_use]) + 1
    # Through its entry, so that what is seen now is what every replay will give.
    changed = after(state, entry, is_new=True)
    if failure := changed.not_applied.get(entry["revision"]):
        raise InputError(failure.reason)
    return changed, entry


def highest_numbers(unedited: MapTables, log: Log) -> dict[str, int]:
    """Give the highest `cluster` and `parent` that were ever used, also by an undone edit."""
    run, clusters = unedited.run, unedited.clusters
    used = {
        "cluster": [run.highest_cluster, *clusters["cluster"]],
        "parent": [run.highest_parent, *clusters["parent"].dropna()],
    }
    for entry in log:
        action = ACTIONS.get(entry["action"])
        if action and action.makes and isinstance(entry.get("number"), int):
            used[action.makes].append(entry["number"])
    return {column: int(max(numbers)) for column, numbers in used.items()}


def tables_after(state: State, log: Log) -> MapTables:
    """Make the edited tables, whose run says what was edited and checked."""
    tables = edited_tables(state)
    run = tables.run.replace(
        edits=summary.edit_summary(state, tables, log),
        writing=summary.writing_of(state),
        publishing=summary.publishing_of(state),
    )
    if state.samples:
        names = dict(zip(tables.clusters["cluster"].tolist(), tables.clusters["name"], strict=True))
        run = run.replace(
            checked={one: checked_figures(state, one, names) for one in state.samples}
        )
    return replace(tables, run=run)
