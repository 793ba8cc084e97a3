"""Opening a map of format 1 or 2, with what a person had changed in it as today's log."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pandas as pd

from argsift.edits import replay
from argsift.edits.log import Entry, Log, stacks
from argsift.edits.references import find_comment
from argsift.edits.state import State, Unedited
from argsift.errors import InputError
from argsift.map_folder.layout import stored_run
from argsift.map_folder.migrations.format_1 import from_format_1
from argsift.map_folder.migrations.format_1_csv import renamed_points
from argsift.map_folder.migrations.format_2 import from_format_2
from argsift.map_folder.migrations.log_format_1 import upgraded_log
from argsift.map_folder.table_files import from_unedited_files
from argsift.maps.keys import comment_keys
from argsift.maps.tables import MapTables


def is_old(folder: Path) -> bool:
    return stored_run(folder).get("format") in (1, 2)


def upgraded(folder: Path, log: Log) -> tuple[MapTables, Log]:
    """Return the unedited tables and the log that give what the earlier release showed."""
    run = json.loads(from_unedited_files(folder, lambda read: read("run.json")))
    if run["format"] == 1:
        unedited = from_format_1(folder, run)
    else:
        unedited = from_unedited_files(folder, from_format_2)
    keys = comment_keys(unedited.positions, unedited.cells)
    unedited = replace(unedited, positions=unedited.positions.assign(key=keys))
    if not log and (renamed := renamed_points(folder)):
        return _with_names_as_edits(unedited, renamed)
    if held := run.get("changed_in_python"):
        log = _without_held_edits(unedited, log, held["revisions"])
    if log and (folder / "clusters.parquet").exists():
        unedited = _with_shown_names(unedited, pd.read_parquet(folder / "clusters.parquet"))
    return unedited, upgraded_log(unedited, log) if log else log


def _with_names_as_edits(
    tables: MapTables, renamed: dict[int, tuple[str, str]]
) -> tuple[MapTables, Log]:
    """Before there was a review, editing clusters.csv was the only way to name a point."""
    first_names = {point: before for point, (before, _) in renamed.items()}
    unedited = _with_column(tables, "cluster", "name", first_names)
    state, log = State.of(Unedited(unedited)), Log()
    for point, (_, name) in renamed.items():
        request = {"action": "rename_point", "point": point, "name": name}
        state, entry = replay.record(state, log, request)
        log += (entry,)
    return unedited, log


def _without_held_edits(unedited: MapTables, log: Log, held: list[int]) -> Log:
    """Tables that were saved from changed data frames already hold the edits before them.

    Of those, only what a rerun must know of a comment stays in the log.
    """
    state = State.of(Unedited(unedited))
    last_held = max(held, default=0)
    kept = []
    for entry in stacks(log).in_force:
        if entry["revision"] > last_held:
            break
        if entry["revision"] not in held or entry["action"] == "learn":
            kept.append(entry)
        elif entry["action"] in ("exclude_comment", "include_comment"):
            # The excluded comment is not in the tables, so an equal one there is someone else's.
            copies = len(state.unedited.comments_by_text.get(entry["comment"]["digest"], [])) + 1
            guard = {} if "id" in entry["comment"] else {"copies": copies}
            kept.append(entry | {"comment": entry["comment"] | guard, "may_be_gone": True})
        elif entry["action"] == "set_position" and _still_holds(state, entry):
            kept.append(entry)
    return (*kept, *(entry for entry in log if entry["revision"] > last_held))


def _still_holds(state: State, label: Entry) -> bool:
    with suppress(InputError):
        comment = state.unedited.comment(find_comment(state.unedited, label["comment"]))
        return comment.position == label["position"] and not replay.after(state, label).quotes
    return False


def _with_shown_names(unedited: MapTables, shown: pd.DataFrame) -> MapTables:
    """Format 2 named a point anew whenever the quote that gave its name had left it."""
    by_model = shown[~shown["edited"]]
    names = dict(zip(by_model["cluster"], by_model["name"], strict=True))
    after_a_child = shown[shown["parent_name"] == shown["name"]]
    headings = dict(zip(after_a_child["parent"], after_a_child["name"], strict=True))
    renamed = _with_column(unedited, "cluster", "name", names)
    return _with_column(renamed, "parent", "parent_name", headings)


def _with_column(tables: MapTables, key: str, column: str, names: dict[int, str]) -> MapTables:
    clusters = tables.clusters
    values = clusters[key].map(names).astype("str").fillna(clusters[column])
    return replace(tables, clusters=clusters.assign(**{column: values}))
