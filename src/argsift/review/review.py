"""Correcting and checking a stored map from Python. The review app is a layer over this."""

import weakref
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

import pandas as pd

from argsift.argument_map import ArgumentMap, public_map
from argsift.edits import checking, labels
from argsift.edits.edited import edited_positions
from argsift.edits.log import ERASE, REGROUP, revision_of, stacks
from argsift.edits.references import find_topic
from argsift.edits.requests import Edit, ReportPart, as_edit
from argsift.edits.wording import describe
from argsift.errors import Conflict, InputError
from argsift.grouping import suggestions
from argsift.grouping.assigning import SURE_FROM
from argsift.maps.destinations import check_destination
from argsift.maps.tables import MapTables
from argsift.models.protocol import Model
from argsift.review.learning import Preview
from argsift.review.open_map import OpenMap
from argsift.stances import Position, Stance
from argsift.storage.safe_csv import write_output_csv

__all__ = ["Conflict", "Review"]

File = str | PathLike[str]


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

    def apply(self, edit: Edit | Mapping[str, Any], revision: int | None = None) -> int:
        """Make an edit given as a method's name, under `action`, and its arguments.

        It is refused if `revision` is not the current one. The new revision is returned.
        """
        return self._open_map.apply(edit, revision)

    def rename_point(self, point: int, name: str) -> None:
        self._do("rename_point", point=point, name=name)

    def rename_broad_point(self, parent: int, name: str) -> None:
        self._do("rename_broad_point", parent=parent, name=name)

    def add_broad_point(self, points: Iterable[int], name: str) -> int:
        """Put points of one side under a new broad point, and return its number."""
        return self._add("add_broad_point", points=list(points), name=name)

    def dissolve_broad_point(self, parent: int) -> None:
        """Let its points stand alone."""
        self._do("dissolve_broad_point", parent=parent)

    def set_parent(self, point: int, parent: int | None) -> None:
        """Move the point to another broad point of its side, or with None out of its own."""
        self._do("set_parent", point=point, parent=parent)

    def accept_candidate(self, point: int) -> None:
        """List a candidate among the points, under the name that it has."""
        self._do("accept_candidate", point=point)

    def preview_point(self, topic: str, stance: Stance, name: str) -> pd.DataFrame:
        """List the quotes that would join a point so named, the surest first. Nothing is saved."""
        as_edit({"action": "add_point", "topic": topic, "stance": stance, "name": name})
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

    def merge_points(self, points: Iterable[int], into: int, name: str | None = None) -> None:
        """Their quotes take the side of `into`."""
        self._do("merge_points", points=list(points), into=into, name=name)

    def split_point(self, point: int, quotes: Iterable[int], name: str) -> int:
        """Make a new point of some of its quotes, and return that one's number."""
        return self._add("split_point", point=point, quotes=list(quotes), name=name)

    def add_point(self, topic: str, stance: Stance, name: str, quotes: Iterable[int] = ()) -> int:
        """Returns its number."""
        return self._add("add_point", topic=topic, stance=stance, name=name, quotes=list(quotes))

    def remove_point(self, point: int) -> None:
        """Delete the point. Its quotes keep their side and any other points."""
        self._do("remove_point", point=point)

    def hide_point(self, point: int, hidden: bool = True) -> None:
        self._do("hide_point", point=point, hidden=hidden)

    def set_point_side(self, point: int, stance: Literal["pro", "con"]) -> None:
        """The point and all its quotes."""
        self._do("set_point_side", point=point, stance=stance)

    def move_quotes(
        self, quotes: Iterable[int], point: int | None, leaving: int | None = None
    ) -> None:
        """They take the point's side, and leave their own point or else the one named `leaving`.

        With no `point` and no `leaving`, they leave every point.
        """
        self._do("move_quotes", quotes=list(quotes), point=point, leaving=leaving)

    def set_further_point(self, quotes: Iterable[int], point: int, counted: bool = True) -> None:
        """Count them under one more point of their side, or stop counting them there."""
        self._do("set_further_point", quotes=list(quotes), point=point, counted=counted)

    def set_side(self, quotes: Iterable[int], stance: Stance) -> None:
        """They leave the points of their old side."""
        self._do("set_side", quotes=list(quotes), stance=stance)

    def set_position(self, comment: int, position: Position) -> None:
        """Correct or confirm it. The comment's arguments follow."""
        self._do("set_position", comment=comment, position=position)

    def exclude_comment(self, comment: int, reason: str = "") -> None:
        """Leave it out of every count and output. The report gives the reason."""
        self._do("exclude_comment", comment=comment, reason=reason)

    def include_comment(self, comment: int) -> None:
        self._do("include_comment", comment=comment)

    def erase_comment(self, comment: int) -> None:
        """Remove all that its writer sent from every file of the map. This cannot be undone."""
        self._do("erase_comment", comment=comment)

    def pin_quotes(self, quotes: Iterable[int], pinned: bool = True) -> None:
        """Choose them for the report."""
        self._do("pin_quotes", quotes=list(quotes), pinned=pinned)

    def write_report(self, part: ReportPart, text: str, drafted_by: str | None = None) -> None:
        """Set the report's title, author, date, introduction or summary. No text removes it."""
        self._do("write_report", part=part, text=text, drafted_by=drafted_by)

    def write_commentary(
        self,
        text: str,
        *,
        topic: str | None = None,
        point: int | None = None,
        parent: int | None = None,
        drafted_by: str | None = None,
    ) -> None:
        """Set your words on one question, point or broad point. No text removes them."""
        subject = {"topic": topic, "point": point, "parent": parent}
        self._do("write_commentary", text=text, drafted_by=drafted_by, **subject)

    def set_publishing(self, publish: bool) -> None:
        """Remember whether the app exports copies fit to publish."""
        self._do("set_publishing", publish=publish)

    def mask_words(self, words: str, masked: bool = True, quote: int | None = None) -> None:
        """Mask or unmask these words in published copies: in one quote, or everywhere."""
        self._do("mask_words", words=words, masked=masked, quote=quote)

    def drop_quotes(self, quotes: Iterable[int], dropped: bool = True) -> None:
        """Keep them out of published copies. They are still counted."""
        self._do("drop_quotes", quotes=list(quotes), dropped=dropped)

    def undo(self) -> None:
        self._do("undo")

    def redo(self) -> None:
        self._do("redo")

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
            row = {name: entry.get(name) for name in ("revision", "time", "action")}
            is_step = entry["action"] in ("undo", "redo")
            words = describe(by_revision.get(entry.get("of"), entry), unedited)
            row["description"] = f"{entry['action'].title()}: {words}" if is_step else words
            can_be_undone = not is_step and entry["action"] not in (ERASE, REGROUP)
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

    def learn(self) -> None:
        """Judge and group again, with the positions set so far as labels."""
        self._do("learn")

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

    def draw_sample(self, topic: str, size: int = 100, seed: int = 0) -> None:
        """Draw comments, and quotes of the largest points, to check. Draw again to enlarge it."""
        self._do("draw_sample", topic=topic, size=size, seed=seed)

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

    def check_comment(self, comment: int, position: Position, corrects: bool = True) -> None:
        """Give or change your answer for a sampled comment. If it `corrects`, it is a label too."""
        self._do("check_comment", comment=comment, position=position, corrects=corrects)

    def check_quote(self, point: int, quote: int, fits: bool) -> None:
        """Say whether a sampled quote makes its point."""
        self._do("check_quote", point=point, quote=quote, fits=fits)

    def flush(self) -> None:
        """Bring the folder's tables and page up to date now, and not in a few seconds."""
        self._open_map.flush()

    def close(self) -> None:
        self._open_map.close()

    def _do(self, action: str, **arguments: object) -> None:
        self.apply({"action": action, **arguments})

    def _add(self, action: str, **arguments: object) -> int:
        with self._open_map.mutex:
            self._do(action, **arguments)
            return int(self._open_map.log[-1]["number"])


def _suggested(sentences: pd.DataFrame) -> pd.DataFrame:
    scores = sentences["probability"]
    shown = sentences[["sentence", "comment", "text", "stance", "cluster"]]
    return shown.assign(score=scores, sure=scores >= SURE_FROM).reset_index(drop=True)


def _table(rows: list[tuple], types: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(types)).astype(types)
