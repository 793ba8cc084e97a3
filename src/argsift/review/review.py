"""Correcting and checking a stored map from Python. The review app is a layer over this."""

import inspect
import weakref
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import pandas as pd

from argsift.argument_map import ArgumentMap, public_map
from argsift.edits import actions, checking, labels
from argsift.edits.edited import edited_positions
from argsift.edits.log import ERASE, REGROUP, revision_of, stacks
from argsift.edits.references import find_topic
from argsift.edits.requests import checked
from argsift.edits.state import State
from argsift.edits.wording import describe
from argsift.errors import InputError
from argsift.grouping import suggestions
from argsift.grouping.assigning import SURE_FROM
from argsift.map_folder.guards import check_destination
from argsift.maps.tables import MapTables
from argsift.models.protocol import Model
from argsift.review.learning import Preview
from argsift.review.open_map import OpenMap
from argsift.stances import Stance
from argsift.storage.safe_csv import write_output_csv

File = str | PathLike[str]
Arguments = ParamSpec("Arguments")
Number = TypeVar("Number", bound=int | None)  # of what an edit makes


def _method(
    action: Callable[Concatenate[State, Arguments], Number],
) -> Callable[Concatenate["Review", Arguments], Number]:
    """Make a method that takes the action's arguments, and adds that edit to the log."""

    @wraps(action)
    def method(review: "Review", /, *given: Arguments.args, **named: Arguments.kwargs) -> Any:
        arguments = inspect.signature(action).bind(review, *given, **named).arguments
        del arguments["state"]
        request = checked({"action": action.__name__, **arguments})
        return review._open_map.apply(request).get("number")

    return method


class Review:
    """A map folder, open for editing until it is closed. Use it in a `with` statement.

    Edits name a point by its `cluster`, a comment by its `comment` and a quote by its `sentence`,
    as in the tables of `map`. Each is on the disk when its call returns. `model` is for learning,
    if the one that made the map has moved.
    """

    def __init__(self, folder: File, model: File | Model | None = None) -> None:
        given = Path(model) if isinstance(model, str | PathLike) else model
        self._open_map = OpenMap(Path(folder).resolve(), given)
        # For a script that forgets to close it.
        weakref.finalize(self, self._open_map.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def map(self) -> ArgumentMap:
        """With every edit so far."""
        return public_map(self._open_map.current_map())

    @property
    def tables(self) -> MapTables:
        """The same for argsift's own outputs. Its type is not part of the public interface."""
        return self._open_map.current_map().tables

    @property
    def revision(self) -> int:
        """Rises with every edit, undo and redo."""
        return revision_of(self._open_map.log)

    def apply(self, edit: Mapping[str, Any], revision: int | None = None) -> int:
        """Make an edit given as a method's name, under `action`, and its arguments.

        It is refused if `revision` is not the current one. The new revision is returned.
        """
        return int(self._open_map.apply(checked(edit), revision)["revision"])

    rename_point = _method(actions.rename_point)
    add_point = _method(actions.add_point)
    split_point = _method(actions.split_point)
    merge_points = _method(actions.merge_points)
    accept_candidate = _method(actions.accept_candidate)
    remove_point = _method(actions.remove_point)
    hide_point = _method(actions.hide_point)
    set_point_side = _method(actions.set_point_side)
    add_broad_point = _method(actions.add_broad_point)
    rename_broad_point = _method(actions.rename_broad_point)
    dissolve_broad_point = _method(actions.dissolve_broad_point)
    set_parent = _method(actions.set_parent)
    move_quotes = _method(actions.move_quotes)
    set_further_point = _method(actions.set_further_point)
    set_side = _method(actions.set_side)
    pin_quotes = _method(actions.pin_quotes)
    set_position = _method(actions.set_position)
    exclude_comment = _method(actions.exclude_comment)
    include_comment = _method(actions.include_comment)
    draw_sample = _method(actions.draw_sample)
    check_comment = _method(actions.check_comment)
    check_quote = _method(actions.check_quote)
    write_report = _method(actions.write_report)
    write_commentary = _method(actions.write_commentary)
    set_publishing = _method(actions.set_publishing)
    mask_words = _method(actions.mask_words)
    drop_quotes = _method(actions.drop_quotes)
    erase_comment = _method(actions.erase_comment)
    erase_respondent = _method(actions.erase_respondent)
    learn = _method(actions.learn)
    undo = _method(actions.undo)
    redo = _method(actions.redo)

    def preview_point(self, topic: str, stance: Stance, name: str) -> pd.DataFrame:
        """List the quotes that would join a point so named, the surest first. Nothing is saved."""
        checked({"action": "add_point", "topic": topic, "stance": stance, "name": name})
        topic = find_topic(self._open_map.state.unedited, topic)
        model = self._open_map.suggesting_model()
        return _suggested(suggestions.would_join(self.tables, model, topic, stance, name))

    def more_like(self, point: int) -> pd.DataFrame:
        """List the quotes outside a point that make it, going by its name and the quotes in it."""
        topic = self._open_map.state.point(point).topic
        model = self._open_map.suggesting_model()
        return _suggested(suggestions.more_like(self.tables, model, topic, point))

    def duplicates(self, topic: str) -> pd.DataFrame:
        """List the pairs of points that may say the same: `point`, `other` and their `score`."""
        topic = find_topic(self._open_map.state.unedited, topic)
        pairs = suggestions.likely_duplicates(self.tables, self._open_map.suggesting_model(), topic)
        return pairs.rename(columns={"probability": "score"})

    def history(self, count: int | None = None) -> list[dict[str, Any]]:
        """The last `count` entries of the log, or all, the oldest first.

        Each has `revision`, `time`, `action`, `description` and `undone`.
        """
        with self._open_map.mutex:
            log, unedited = self._open_map.log, self._open_map.state.unedited
        by_revision = {entry["revision"]: entry for entry in log}
        in_force = {entry["revision"] for entry in stacks(log).in_force}
        rows = []
        for entry in log if count is None else log[max(len(log) - count, 0) :]:
            row: dict[str, Any] = {name: entry.get(name) for name in ("revision", "time", "action")}
            row["description"] = describe(entry, unedited)
            if entry.get("of") in by_revision:
                row["description"] += f": {describe(by_revision[entry['of']], unedited)}"
            can_be_undone = entry["action"] not in ("undo", "redo", ERASE, REGROUP)
            rows.append(row | {"undone": can_be_undone and entry["revision"] not in in_force})
        return rows

    def excluded(self) -> pd.DataFrame:
        """The rows that `positions` would have for the excluded comments, and the `reason`."""
        state = self._open_map.state
        positions = edited_positions(state)
        rows = positions[positions["comment"].isin(state.excluded)].reset_index(drop=True)
        return rows.assign(reason=rows["comment"].map(state.excluded).astype("str"))

    def queue(self, topic: str | None = None, count: int = 20) -> pd.DataFrame:
        """The rows of `positions` that are most worth checking, the most first."""
        with self._open_map.mutex:
            state, tables = self._open_map.state, self.tables
        if topic is not None:
            on_topic = tables.positions["topic"] == find_topic(state.unedited, topic)
            tables = replace(tables, positions=tables.positions[on_topic])
        # The queue shows the model's answer, which a sample must not give away.
        sampled = {one for name in state.samples for one in checking.sampled_comments(state, name)}
        return labels.most_worth_checking(tables, sampled - set(state.checked_comments), count)

    def preview_learning(self) -> Preview:
        """What `learn` would change. Nothing is saved."""
        return self._open_map.preview_learning()

    def save_labels(self, path: File, *, force: bool = False) -> int:
        """Write the positions and sides that were set as a CSV file for `own_corpora`.

        The number of rows is returned. `force` is as in `export_map`.
        """
        rows = labels.training_table(self._open_map.state)
        if rows.empty:
            raise InputError("There are no labels yet. Set or confirm some positions.")
        check_destination(Path(path), self.tables, force)
        write_output_csv(Path(path), rows, force)
        return len(rows)

    def sample(self, topic: str) -> pd.DataFrame:
        """`comment`, `id`, `text` and your `answer`, in the order in which to check them."""
        state = self._open_map.state
        comments = state.unedited.comments
        rows = [
            (one, comments[one].id, comments[one].text, state.checked_comments.get(one))
            for one in checking.sampled_comments(state, find_topic(state.unedited, topic))
        ]
        return _table(rows, {"comment": "int64", "id": "str", "text": "str", "answer": "str"})

    def quote_sample(self, topic: str) -> pd.DataFrame:
        """`point`, its `name`, `quote`, its `text`, and whether you said that it `fits`."""
        with self._open_map.mutex:
            state, clusters = self._open_map.state, self.tables.clusters
        names = dict(zip(clusters["cluster"], clusters["name"], strict=True))
        texts = state.unedited.text_of
        sampled = checking.sampled_quotes(state, find_topic(state.unedited, topic))
        answers = {point: checking.answers_on(state, point) for point in sampled}
        rows = [
            (point, names[point], quote, texts[quote], answers[point].get(quote))
            for point, quotes in sampled.items()
            for quote in quotes
        ]
        types = {"point": "int64", "name": "str", "quote": "int64", "text": "str"}
        return _table(rows, types | {"fits": "boolean"})

    def flush(self) -> None:
        """Bring the folder's tables and page up to date now, and not in a few seconds."""
        self._open_map.flush()

    def close(self) -> None:
        self._open_map.close()


def _suggested(sentences: pd.DataFrame) -> pd.DataFrame:
    scores = sentences["probability"]
    shown = sentences[["sentence", "comment", "text", "stance", "cluster"]]
    return shown.assign(score=scores, sure=scores >= SURE_FROM).reset_index(drop=True)


def _table(rows: list[tuple], types: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(types)).astype(types)
