"""An open map folder: its lock, its log, and the state that the log leads to."""

import logging
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from argsift.edits import checking, replay, requests
from argsift.edits.entries import fields_of
from argsift.edits.log import (
    Entry,
    Log,
    LogWriter,
    revision_of,
    stacks,
    write_log,
)
from argsift.edits.state import State, Unedited
from argsift.errors import Conflict, InputError
from argsift.files import write_json
from argsift.maps import store
from argsift.maps.folder import CHECKSUMS, LOG, locked
from argsift.maps.hand_edits import (
    Renaming,
    checksums_of,
    refuse_hand_edits,
    renamed_in_format_1,
)
from argsift.maps.tables import MapTables
from argsift.models.judgements_cache import Judgements
from argsift.models.protocol import Model
from argsift.review import learning
from argsift.stored_map import StoredMap, read_unedited, update_in_place

STATES_KEPT = 50  # for a quick undo; further back, the log is replayed
SECONDS_UNTIL_WRITING = 5.0  # after the last edit, so that writing does not slow a run of them


class Learned(NamedTuple):
    revision: int  # of the log that it was made for
    unedited: MapTables
    judgements: pa.Table


class OpenMap:
    def __init__(self, folder: Path, model: Model | Path | None) -> None:
        self.folder, self._model = folder, model
        self.mutex, self._writing = threading.RLock(), threading.RLock()
        self._timer: threading.Timer | None = None
        self._learned: Learned | None = None
        self._map: StoredMap | None = None
        with ExitStack() as held:
            held.enter_context(locked(folder))
            unedited, log = read_unedited(folder)
            renamed = renamed_in_format_1(folder) if not log else {}
            if renamed:
                unedited = _with_names(unedited, {one: renamed[one].before for one in renamed})
            else:
                refuse_hand_edits(folder)
            self._judgements = store.read_judgements(folder)
            self._writer = LogWriter(folder / LOG, log)
            self._stored_unedited = unedited if store.has_unedited(folder) else None
            self._replay(Unedited(unedited))
            self._finish_learning()
            if renamed:
                self._take_over(renamed)
            is_written = store.shows_edits_of(folder, self.current_map().tables.run)
            self._written = revision_of(self.log) if is_written else None
            self._held: ExitStack | None = held.pop_all()

    @property
    def log(self) -> Log:
        return self._writer.log

    @property
    def state(self) -> State:
        return self._states[-1]

    def current_map(self) -> StoredMap:
        with self.mutex:
            unedited = self.state.unedited.tables
            if self._map is None:
                tables = replay.tables_of(self.state, self.log) if self.log else unedited
                self._map = StoredMap(tables, unedited, self.log, self._judgements)
            return self._map

    def apply(self, request: requests.Edit | Mapping[str, Any], revision: int | None = None) -> int:
        edit = requests.as_edit(request)
        with self.mutex:
            if self._held is None:
                raise InputError("This review is closed.")
            if revision is not None and revision != revision_of(self.log):
                raise Conflict("The map has changed since you last saw it. Look, and try again.")
            if isinstance(edit, requests.Undo | requests.Redo):
                self._undo_or_redo(edit.action)
            elif isinstance(edit, requests.Learn):
                self._add_with_learning(self._entry({"action": "learn"}))
            else:
                self._edit(edit)
            self._map = None
            self._write_soon()
            return revision_of(self.log)

    def preview_learning(self) -> learning.Preview:
        with self.mutex:
            log = (*self.log, self._entry({"action": "learn"}))
            after = replay.with_edits(self._learn(log).unedited, log)
            return learning.preview(self.current_map().tables, after)

    def flush(self) -> None:
        with self._writing:
            with self.mutex:
                revision, unedited = revision_of(self.log), self.state.unedited.tables
                if self._held is None or revision == self._written:
                    return
                tables = self.current_map().tables
                self._store_unedited(unedited)
            update_in_place(self.folder, tables)
            self._written = revision

    def close(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        try:
            self.flush()
        finally:
            with self._writing, self.mutex:
                if self._held is not None:
                    self._held.close()
                self._held = None

    def _take_over(self, renamed: dict[int, Renaming]) -> None:
        """Before there was a review, editing clusters.csv was the only way to name a point."""
        log: Log = ()
        for point, (_, name) in renamed.items():
            edit = requests.as_edit({"action": "rename_point", "point": point, "name": name})
            entry = self._entry(fields_of(self.state, edit)) | {"revision": len(log) + 1}
            self._states.append(replay.after(self.state, entry))
            log += (entry,)
        self._store_unedited(self.state.unedited.tables)
        write_log(self.folder / LOG, log)
        self._writer = LogWriter(self.folder / LOG, log)
        write_json(self.folder / CHECKSUMS, checksums_of(self.folder))

    def _edit(self, edit: requests.Edit) -> None:
        entry = self._entry(fields_of(self.state, edit))
        self._check_now(edit)
        # Through its entry, so that what is seen now is what every replay will give.
        state = replay.after(self.state, entry)
        if entry["revision"] in state.not_applied:
            raise InputError(state.not_applied[entry["revision"]].reason)
        self._writer.append(entry)
        self._states.append(state)

    def _check_now(self, edit: requests.Edit) -> None:
        """Rules for a new edit that a replay, on what may be other tables, must not enforce."""
        state = self.state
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

    def _undo_or_redo(self, action: str) -> None:
        before = stacks(self.log)
        source = before.in_force if action == "undo" else before.redoable
        if not source:
            raise InputError(f"There is nothing to {action}.")
        target = source[-1]
        if target["revision"] in replay.held_revisions(self.state.unedited.tables):
            raise InputError("That edit is part of tables that were saved from Python.")
        entry = self._entry({"action": action, "of": target["revision"]})
        if target["action"] == "learn":
            self._add_with_learning(entry)
            return
        self._writer.append(entry)
        if action == "redo":
            self._states.append(replay.after(self.state, target))
        elif len(self._states) > 1:
            self._states.pop()
        else:
            self._replay(self.state.unedited)

    def _add_with_learning(self, entry: Entry) -> None:
        learned = self._learn((*self.log, entry))
        self._writer.append(entry)
        self._adopt(learned)

    def _finish_learning(self) -> None:
        """A crash may come between a `learn` in the log and the tables that follow from it."""
        unedited = self.state.unedited.tables
        if replay.last_learning(stacks(self.log).in_force) != replay.learned_revision(unedited):
            try:
                self._adopt(self._learn(self.log))
            except InputError as error:
                logging.getLogger("argsift").warning(str(error))

    def _learn(self, log: Log) -> Learned:
        unedited = self.state.unedited.tables
        in_force = stacks(log).in_force
        if replay.last_learning(in_force) == replay.learned_revision(unedited):
            return Learned(revision_of(log), unedited, self._judgements)
        is_new = log[-1]["action"] == "learn"
        if is_new and self._learned is not None and self._learned.revision == revision_of(log):
            return self._learned
        if is_new and not self.state.labels:
            raise InputError("There is nothing to learn from yet. Set or confirm some positions.")
        self._model = learning.model_of(unedited, self._model)
        model = Judgements(self._model, [self._judgements])
        tables = learning.learned(unedited, log, model)
        self._learned = Learned(revision_of(log), tables, model.table())
        return self._learned

    def _adopt(self, learned: Learned) -> None:
        self._judgements, self._map = learned.judgements, None
        self._replay(Unedited(learned.unedited))
        store.write_judgements(self.folder, learned.judgements)
        self._store_unedited(learned.unedited)

    def _store_unedited(self, unedited: MapTables) -> None:
        if unedited is not self._stored_unedited:
            store.write_unedited(self.folder, unedited)
            self._stored_unedited = unedited

    def _replay(self, unedited: Unedited) -> None:
        unedited.prepare()
        self._states = deque([State.of(unedited)], STATES_KEPT)
        for entry in stacks(self.log).in_force:
            self._states.append(replay.after(self.state, entry))

    def _entry(self, fields: Entry) -> Entry:
        time = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        # Lines may have been deleted from the log, and their numbers must not come to mean others.
        used = [revision_of(self.log), *replay.held_revisions(self.state.unedited.tables)]
        return {"revision": max(used) + 1, "time": time, **fields}

    def _write_soon(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = threading.Timer(SECONDS_UNTIL_WRITING, self._flush_or_warn)
        self._timer.daemon = True
        self._timer.start()

    def _flush_or_warn(self) -> None:
        try:
            self.flush()
        except (InputError, OSError) as error:
            message = f"Your edits are saved, but the tables and the page lag behind. {error}"
            logging.getLogger("argsift").warning(message)


def _with_names(tables: MapTables, names: dict[int, str]) -> MapTables:
    clusters = tables.clusters
    name = clusters["cluster"].map(names).fillna(clusters["name"]).astype("str")
    return replace(tables, clusters=clusters.assign(name=name))
