"""What run.json says of a person's edits: how many they are, and what the person wrote."""

from collections import defaultdict

from argsift.edits.actions import ACTIONS
from argsift.edits.log import REGROUP, Log, last_learning, revision_of, stacks
from argsift.edits.state import BroadPoint, Failure, Point, State
from argsift.edits.wording import describe
from argsift.maps.run import EditSummary, NotApplied, Publishing, Writing
from argsift.maps.tables import MapTables


def edit_summary(state: State, tables: MapTables, log: Log) -> EditSummary:
    unedited, learned = state.unedited, state.unedited.tables.run.learned
    not_applied = _not_applied(state, log)
    stale = {one.revision for one in not_applied if not one.partly}
    uncounted = [name for name, action in ACTIONS.items() if not action.counted]
    corrections = [
        entry
        for entry in stacks(log).in_force
        if entry["action"] not in uncounted and entry.get("corrects", True)
    ]
    labels = {one: label for one, label in state.labels.items() if one not in state.excluded}
    corrected = sum(
        label != (unedited.comments[one].model_position or unedited.comments[one].position)
        for one, label in labels.items()
    )
    quotes = [
        (state.quotes[one], unedited.quotes[one]) for one in state.included(frozenset(state.quotes))
    ]
    points: list[Point | BroadPoint] = [*state.points.values(), *state.broad_points.values()]
    hidden = frozenset().union(*(one.members for one in state.points.values() if one.hidden))
    return EditSummary(
        revision=revision_of(log),
        count=sum(entry["revision"] not in stale for entry in corrections),
        positions_checked=len(labels),
        positions_changed=corrected + int((tables.positions["decided_by"] == "edit").sum()),
        sides_changed=sum(now.stance != before.stance for now, before in quotes),
        quotes_moved=sum(
            now.by_person and set(now.points) != set(state.survivors(before.points))
            for now, before in quotes
        ),
        points_renamed=sum(point.first_name not in ("", point.name) for point in points),
        points_merged=len(state.merged_into),
        points_added=len(state.points.keys() - unedited.points.keys()),
        comments_excluded=len(state.excluded),
        points_hidden=int(tables.clusters["hidden"].sum()),
        comments_in_hidden_points=len({unedited.comment_of[one] for one in state.included(hidden)}),
        quotes_pinned=int(tables.sentences["pinned"].sum()),
        learned_from=learned.labels if learned else 0,
        not_applied=not_applied,
    )


def _not_applied(state: State, log: Log) -> list[NotApplied]:
    failures, learning = dict(state.not_applied), last_learning(stacks(log).in_force)
    if learning not in (0, state.unedited.tables.run.learned_revision):
        failures[learning] = Failure("The tables do not follow from it. Run `argsift map` again.")
    if log and log[-1]["action"] == REGROUP:
        dropped = Failure("The points were grouped afresh.")
        failures |= dict.fromkeys(log[-1].get("dropped", []), dropped)
    unquotable = [state.unedited.comments[one].text for one in state.excluded]
    return [
        NotApplied(
            revision=entry["revision"],
            description=describe(entry, unquotable=unquotable),
            **failures[entry["revision"]]._asdict(),
        )
        for entry in log
        if entry["revision"] in failures
    ]


def writing_of(state: State) -> Writing:
    """Gather the texts. A merged point's commentary follows that of the point that it joined."""
    parts: dict[str, dict] = defaultdict(dict)
    by_point: dict[int, list[str]] = defaultdict(list)
    for (kind, subject), written in state.texts.items():
        if kind != "point":
            parts[kind][subject] = written.text
            continue
        for survivor in state.survivors([int(subject)]):
            by_point[survivor].insert(0 if survivor == subject else len(state.texts), written.text)
    return Writing(
        **parts["part"],
        questions=parts["topic"],
        points={point: "\n\n".join(texts) for point, texts in by_point.items()},
        broad_points=parts["parent"],
        drafted_by=sorted(
            {one.drafted_by for one in state.texts.values() if one.text and one.drafted_by}
        ),
    )


def publishing_of(state: State) -> Publishing:
    excluded = state.excluded_sentences()
    return Publishing(
        publish=state.publish,
        dropped=sorted(quote for quote, is_dropped in state.dropped.items() if is_dropped),
        masks=[mask for mask in state.masks if mask.quote not in excluded],
    )
