"""Applying a log to the tables that the models made."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from argsift.edits import actions
from argsift.edits.checking import checked_figures
from argsift.edits.edited import edited_tables
from argsift.edits.entries import edit_of
from argsift.edits.log import REGROUP, Entry, Log, revision_of, stacks
from argsift.edits.state import Failure, State, Unedited
from argsift.edits.wording import describe
from argsift.edits.writing import publishing_of, writing_of
from argsift.errors import InputError
from argsift.maps.run import EditSummary, NotApplied
from argsift.maps.tables import MapTables

# These change no figure, and are not counted among a person's edits.
UNCOUNTED = {"draw_sample", "check_quote", "write_report", "write_commentary"}
UNCOUNTED |= {"set_publishing", "mask_words", "drop_quotes"}


def with_edits(unedited: MapTables, log: Log) -> MapTables:
    if not log:
        return unedited
    return tables_of(replayed(unedited, log), log)


def replayed(unedited: MapTables, log: Log) -> State:
    return reduce(after, stacks(log).in_force, State.of(Unedited(unedited)))


def after(state: State, entry: Entry) -> State:
    """An entry that no longer applies changes nothing, and is noted."""
    changed = state.copy()
    try:
        edit, shortfall = edit_of(state, entry)
        actions.apply(changed, edit, entry.get("number", 0), f"edit {entry['revision']}")
        if shortfall is not None:
            changed.not_applied[entry["revision"]] = Failure(shortfall, partly=True)
    except InputError as error:
        changed = state.copy()
        if not entry.get("may_be_gone"):
            changed.not_applied[entry["revision"]] = Failure(str(error))
    return changed


def last_learning(entries: Sequence[Entry]) -> int:
    """Its revision, or 0."""
    return max((entry["revision"] for entry in entries if entry["action"] == "learn"), default=0)


def learned_revision(unedited: MapTables) -> int:
    return unedited.run.learned.revision if unedited.run.learned else 0


def tables_of(state: State, log: Log) -> MapTables:
    tables = edited_tables(state)
    run = tables.run.replace(
        edits=_summary(state, tables, log),
        writing=writing_of(state),
        publishing=publishing_of(state),
    )
    if state.samples:
        names = dict(zip(tables.clusters["cluster"].tolist(), tables.clusters["name"], strict=True))
        run = run.replace(
            checked={one: checked_figures(state, one, names) for one in state.samples}
        )
    return replace(tables, run=run)


def _summary(state: State, tables: MapTables, log: Log) -> EditSummary:
    """The entry `edits` of run.json."""
    in_force = stacks(log).in_force
    unedited = state.unedited.tables
    failures = dict(state.not_applied)
    learning = last_learning(in_force)
    if learning not in (0, learned_revision(unedited)):
        failures[learning] = Failure("The tables do not follow from it. Run `argsift map` again.")
    if log and log[-1]["action"] == REGROUP:
        dropped = Failure("The points were grouped afresh.")
        failures |= dict.fromkeys(log[-1].get("dropped", []), dropped)
    unquotable = [state.unedited.comments[one].text for one in state.excluded]
    not_applied = [
        NotApplied(
            revision=entry["revision"],
            description=describe(entry, unquotable=unquotable),
            **failures[entry["revision"]]._asdict(),
        )
        for entry in log
        if entry["revision"] in failures
    ]
    corrections = [
        entry
        for entry in in_force
        if entry["action"] not in UNCOUNTED and entry.get("corrects", True)
    ]
    learned = unedited.run.learned
    stale = {one.revision for one in not_applied if not one.partly}
    hidden = frozenset().union(*(one.members for one in state.points.values() if one.hidden))
    return EditSummary(
        revision=revision_of(log),
        count=sum(entry["revision"] not in stale for entry in corrections),
        **_changes(state, tables),
        points_hidden=int(tables.clusters["hidden"].sum()),
        comments_in_hidden_points=len(
            {state.unedited.comment_of[sentence] for sentence in state.included(hidden)}
        ),
        quotes_pinned=int(tables.sentences["pinned"].sum()),
        learned_from=learned.labels if learned else 0,
        not_applied=not_applied,
    )


def _changes(state: State, tables: MapTables) -> dict[str, int]:
    unedited = state.unedited
    labels = {one: label for one, label in state.labels.items() if one not in state.excluded}
    corrected = sum(
        label != (unedited.comments[one].model_position or unedited.comments[one].position)
        for one, label in labels.items()
    )
    turned = moved = 0
    for sentence in state.included(frozenset(state.quotes)):
        quote, original = state.quotes[sentence], unedited.quotes[sentence]
        turned += quote.stance != original.stance
        if quote.by_person:
            moved += set(quote.points) != set(state.survivors(original.points))
    before = unedited.points
    renamed = sum(
        point.first_name not in ("", point.name)
        for points in (state.points, state.broad_points)
        for point in points.values()
    )
    return {
        "positions_checked": len(labels),
        "positions_changed": corrected + int((tables.positions["decided_by"] == "edit").sum()),
        "sides_changed": turned,
        "quotes_moved": moved,
        "points_renamed": renamed,
        "points_merged": len(state.merged_into),
        "points_added": len(state.points.keys() - before.keys()),
        "comments_excluded": len(state.excluded),
    }
