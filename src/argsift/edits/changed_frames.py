"""Turning what a program changed in a map's data frames into ordinary edits."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from argsift.edits import replay
from argsift.edits.log import Log
from argsift.edits.requests import Request
from argsift.edits.state import values_of
from argsift.errors import InputError
from argsift.maps.point_lists import from_list
from argsift.maps.tables import MapTables

Frames = Mapping[str, pd.DataFrame]  # by the table's name
KEYS = {"positions": "comment", "sentences": "sentence", "clusters": "cluster"}
EDITABLE = {
    "positions": ["position"],
    "sentences": ["stance", "cluster", "also_clusters", "pinned"],
    "clusters": ["name", "stance", "hidden", "parent", "parent_name"],
}


class Changes:
    """How one table differs from what it was. Rows are matched by their number."""

    def __init__(self, name: str, before: pd.DataFrame, after: pd.DataFrame) -> None:
        key = KEYS[name]
        if key not in after or not after[key].is_unique:
            raise refusal(f"`{name}` needs its column `{key}`, with no number twice")
        if new_columns := [column for column in after if column not in before]:
            raise refusal(f"`{name}` has the new column `{new_columns[0]}`")
        self.before = before.set_axis(before[key].to_numpy())
        self.after = after.set_axis(after[key].to_numpy())
        self.removed = self.before.index.difference(self.after.index).tolist()
        self.added = self.after.index.difference(self.before.index).tolist()
        self.values: dict[str, dict[int, Any]] = defaultdict(dict)  # by column, then by number
        kept = self.before.index.intersection(self.after.index)
        for column in after:
            old, new = (
                values_of(self.before.loc[kept, column]),
                values_of(self.after.loc[kept, column]),
            )
            for number, was, now in zip(kept.tolist(), old, new, strict=True):
                if was != now:
                    self.values[column][number] = now
            if self.values[column] and column not in EDITABLE[name]:
                raise refusal(f"`{column}` has changed in `{name}`")
        if self.added and name != "clusters":
            raise refusal(f"`{name}` has new rows")


def log_with_changes(unedited: MapTables, log: Log, before: Frames, after: Frames) -> Log:
    """Continue the log with edits that make the changes, or refuse those that none can make."""
    for name in before.keys() - KEYS:
        if not before[name].equals(after[name]):
            raise refusal(f"`{name}` has changed")
    if all(before[name].equals(after[name]) for name in KEYS):
        return log
    changes = {name: Changes(name, before[name], after[name]) for name in KEYS}
    state = replay.replayed(unedited, log)
    for request in _requests(**changes):
        wanted_number = request.pop("number", None)
        state, entry = replay.record(state, log, request)
        if wanted_number not in (None, entry.get("number")):
            raise refusal(f"The new point {wanted_number} must have the number {entry['number']}")
        log += (entry,)
    _check_outcome(changes["sentences"], replay.tables_after(state, log).sentences)
    return log


def refusal(change: str) -> InputError:
    editable = "; ".join(f"{', '.join(columns)} in {name}" for name, columns in EDITABLE.items())
    return InputError(
        f"{change}, so the changes cannot be saved as edits. You can remove comments, add and "
        f"remove points, and change these columns: {editable}."
    )


def _requests(positions: Changes, sentences: Changes, clusters: Changes) -> Iterator[Request]:
    """Give the edits in an order in which the most specific comes last, and so prevails."""
    yield from _point_requests(clusters)
    for comment, position in positions.values["position"].items():
        yield {"action": "set_position", "comment": comment, "position": position}
    for stance, quotes in _by_value(sentences.values["stance"]).items():
        yield {"action": "set_side", "quotes": quotes, "stance": stance}
    yield from _move_requests(sentences)
    for pinned, quotes in _by_value(sentences.values["pinned"]).items():
        yield {"action": "pin_quotes", "quotes": quotes, "pinned": pinned}
    for point in clusters.removed:
        yield {"action": "remove_point", "point": point}
    for comment in _removed_comments(positions, sentences):
        yield {"action": "exclude_comment", "comment": comment}


def _point_requests(clusters: Changes) -> Iterator[Request]:
    for point in clusters.added:
        fields = {name: clusters.after.loc[point].get(name) for name in ("topic", "stance", "name")}
        yield {"action": "add_point", "number": point, **fields}
    moved = clusters.values["parent"]
    headings = {
        one: name for one, name in clusters.values["parent_name"].items() if one not in moved
    }
    parents = values_of(clusters.before.loc[list(headings), "parent"])
    for parent, name in dict(zip(parents, headings.values(), strict=True)).items():
        yield {"action": "rename_broad_point", "parent": parent, "name": name}
    actions = {"name": "rename_point", "stance": "set_point_side", "hidden": "hide_point"}
    actions["parent"] = "set_parent"
    for column, action in actions.items():
        for point, value in clusters.values[column].items():
            yield {"action": action, "point": point, column: value}


def _move_requests(sentences: Changes) -> Iterator[Request]:
    own, further = sentences.values["cluster"], sentences.values["also_clusters"]
    wanted = {}
    for quote in sorted(own.keys() | further.keys()):
        row = sentences.before.loc[quote]
        first = own.get(quote, row["cluster"])
        others = _numbers(further.get(quote, row["also_clusters"]))
        wanted[quote] = (*([] if pd.isna(first) else [first]), *others)
    for points, quotes in _by_value(wanted).items():
        if not points or sentences.before.loc[quotes, "also_clusters"].notna().any():
            yield {"action": "move_quotes", "quotes": quotes, "point": None}
        if points:
            yield {"action": "move_quotes", "quotes": quotes, "point": points[0]}
        for point in points[1:]:
            yield {"action": "set_further_point", "quotes": quotes, "point": point}


def _numbers(cell: object) -> list[int]:
    try:
        return from_list(cell or None) if isinstance(cell, str) else []
    except ValueError:
        raise refusal(f"`also_clusters` holds {cell!r}, and not numbers parted by `;`") from None


def _removed_comments(positions: Changes, sentences: Changes) -> list[int]:
    comment_of = sentences.before["comment"]
    shortened = set(comment_of.loc[sentences.removed].tolist())
    still_there = set(comment_of.drop(sentences.removed).tolist()).difference(positions.removed)
    if partly := shortened & still_there:
        raise refusal(f"`sentences` has lost only some of the sentences of comment {min(partly)}")
    return sorted(shortened.union(positions.removed))


def _by_value(values: dict[int, Any]) -> dict[Any, list[int]]:
    numbers = defaultdict(list)
    for number, value in values.items():
        numbers[value].append(number)
    return numbers


def _check_outcome(sentences: Changes, saved: pd.DataFrame) -> None:
    """Refuse changes that contradict each other, such as a quote against in a point for."""
    for column in ("stance", "cluster"):
        outcome = dict(zip(saved["sentence"].tolist(), values_of(saved[column]), strict=True))
        for number, value in sentences.values[column].items():
            if value is not None and outcome.get(number, value) != value:
                raise refusal(f"The new `{column}` of sentence {number} contradicts another change")
