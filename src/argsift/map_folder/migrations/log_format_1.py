"""From a log of format 1 to format 2.

Format 1 named a point by a sample of its quotes, its `anchors`, and looked for them after every
rerun. They are looked for once more here, by the same rules, and give way to the point's number.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from argsift.edits import references, replay
from argsift.edits.entries import POINT_FIELDS, with_fresh_references
from argsift.edits.log import Entry, Log, stacks
from argsift.edits.references import Reference
from argsift.edits.state import State, Unedited
from argsift.errors import InputError
from argsift.maps.keys import digest
from argsift.maps.tables import MapTables

Texts = dict[str, dict[str, list[int]]]  # sentences by topic, and then by digest
NAME_MUST_HOLD = ("rename_point", "hide_point", "set_point_side", "merge_points")


def is_old_log(path: Path) -> bool:
    """Tell the format of a log that `read_log` has read."""
    with path.open("rb") as file:
        header = next(filter(bytes.strip, file), b"{}")
    return bool(json.loads(header).get("format") == 1)


def upgraded_log(tables: MapTables, log: Log) -> Log:
    unedited = Unedited(tables)
    texts: Texts = defaultdict(lambda: defaultdict(list))
    for sentence, text in unedited.text_of.items():
        texts[unedited.topic_of(sentence)][digest(text)].append(sentence)

    in_force, redoable = stacks(log)
    state, upgraded = State.of(unedited), {}
    for entry in [*in_force, *reversed(redoable)]:
        upgraded[entry["revision"]] = _upgraded(state, texts, entry)
        state = replay.after(state, upgraded[entry["revision"]])
    # The others were undone for good, and are only read in the history.
    return tuple(upgraded.get(one["revision"]) or _upgraded(state, texts, one) for one in log)


def _upgraded(state: State, texts: Texts, entry: Entry) -> Entry:
    def numbered(field: str, old: Reference) -> Reference:
        try:
            if field == "parent":
                parent = _find_broad_point(state, texts, old)
                return references.point_reference(parent, state.broad_points[parent])
            number = _find_point(state, texts, old)
            point = state.points[number]
            is_target = field == "into" or number == new.get("into", {}).get("number")
            has_other_name = point.named and point.name != old["name"]
            if entry["action"] in NAME_MUST_HOLD and has_other_name and not is_target:
                raise InputError(f"The point is now one with “{point.name}”.")
            return references.point_reference(number, point)
        except InputError as error:
            return {"topic": old["topic"], "name": old["name"], "lost": str(error)}

    new = dict(entry)
    if not entry.get("may_be_gone"):
        new = with_fresh_references(entry, state.unedited, state.unedited)
    for field in ("into", *POINT_FIELDS, "parent"):
        if isinstance(old := entry.get(field), list):
            new[field] = [numbered(field, one) for one in old]
        elif old is not None:
            new[field] = numbered(field, old)

    if entry["action"] == "check_comment":
        new["corrects"] = False  # An answer changed no table.
    elif entry["action"] == "exclude_comment":
        new["closed_answers"] = True  # A closed answer was counted only through its comment.
    elif entry["action"] == "move_quotes" and new["point"] and "lost" in (new["leaving"] or {}):
        new["leaving"] = None
    elif entry["action"] == "split_point" and "lost" in new["point"]:
        # The part stood without the point that it came from.
        del new["point"]
        new |= {"action": "add_point"} | {key: entry["point"][key] for key in ("topic", "stance")}
    return new


def _find_point(state: State, texts: Texts, old: Reference) -> int:
    """Find the point that a person or a code frame gave this name, or else that with its quotes."""
    topic = references.find_topic(state.unedited, old["topic"])
    wanted = (topic, old["stance"], old["name"])
    for number, point in state.points.items():
        if point.named and old["named"] and (point.topic, point.stance, point.name) == wanted:
            return number
    groups = {
        number: point.members
        for number, point in state.points.items()
        if (point.topic, point.stance) == wanted[:2]
    }
    return _best_match(state, texts[topic], old, groups, lambda one: state.points[one].name)


def _find_broad_point(state: State, texts: Texts, old: Reference) -> int:
    topic = references.find_topic(state.unedited, old["topic"])
    groups: dict[int, frozenset[int]] = defaultdict(frozenset)
    for point in state.points.values():
        if point.parent is not None and (point.topic, point.stance) == (topic, old["stance"]):
            groups[point.parent] |= point.members
    return _best_match(state, texts[topic], old, groups, lambda one: state.broad_points[one].name)


def _best_match(
    state: State,
    by_text: dict[str, list[int]],
    old: Reference,
    groups: dict[int, frozenset[int]],
    name_of: Callable[[int], str],
) -> int:
    anchors = [by_text[text] for text in old["anchors"].split() if text in by_text]
    if not anchors:
        raise InputError("The point's quotes are gone.")
    votes = Counter(
        number for number in groups for copies in anchors if not groups[number].isdisjoint(copies)
    )
    text_of = state.unedited.text_of
    sizes = {number: len({digest(text_of[one]) for one in groups[number]}) for number in votes}

    def has_enough(number: int) -> bool:
        """Tell whether it has most of the old point's quotes, or a good part and little else."""
        share = votes[number] / len(anchors)
        is_mostly_those = share * old["texts"] > sizes[number] / 2
        return share > 1 / 2 or (share >= 1 / 3 and votes[number] > 1 and is_mostly_those)

    def likeness(number: int) -> tuple[int, bool, int]:
        return votes[number], name_of(number) == old["name"], -abs(sizes[number] - old["texts"])

    best = max(sorted(filter(has_enough, votes)), key=likeness, default=None)
    if best is None:
        raise InputError("The point's quotes are now spread over other points.")
    # Late responses may swell a point. Beyond them, it has swallowed other points.
    if sizes[best] > 2 * old["texts"] + max(len(by_text) - old["topic_texts"], 0):
        raise InputError("The point is now the lesser part of a larger one.")
    return best
