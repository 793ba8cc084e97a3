"""An open map folder: its lock, its log, and the state that the log leads to."""

import logging
import shutil
import threading
from collections import deque
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from argsift.edits import replay
from argsift.edits.erasure import erased
from argsift.edits.labels import labels_in
from argsift.edits.log import Entry, Log, LogWriter, last_learning, next_entry, revision_of, stacks
from argsift.edits.requests import Request
from argsift.edits.state import State, Unedited
from argsift.errors import Conflict, InputError
from argsift.map_folder import table_files
from argsift.map_folder.guards import refuse_hand_edits
from argsift.map_folder.layout import LOG, has_unedited, locked, stored_run
from argsift.map_folder.migrations.old_maps import is_old
from argsift.map_folder.stored_map import StoredMap, read_unedited, update_in_place
from argsift.maps.tables import MapTables
from argsift.models.judgements_cache import NO_JUDGEMENTS, Judgements
from argsift.models.protocol import Model
from argsift.review import learning
from argsift.storage.destinations import answers_folder

STATES_KEPT = 50  # for a quick undo; further back, the log is replayed
SECONDS_UNTIL_WRITING = 5.0  # after the last edit, so that writing does not slow a run of them


class Relearned(NamedTuple):
    """The unedited tables that follow from the last `learn` of a log."""

    revision: int  # of the log that it was made for
    unedited: MapTables
    judgements: pa.Table


class OpenMap:
    def __init__(self, folder: Path, model: Model | Path | None) -> None:
        self.folder, self._model = folder, model
        self.mutex, self._writing = threading.RLock(), threading.RLock()
        self._timer: threading.Timer | None = None
        self._learned: Relearned | None = None
        self._suggesting: Model | None = None
        self._map: StoredMap | None = None
        with ExitStack() as held:
            held.enter_context(locked(folder))
            unedited, log = read_unedited(folder)
            refuse_hand_edits(folder)
            self._judgements = table_files.read_judgements(folder)
            self._writer = LogWriter(folder / LOG, log)
            self._stored_unedited = unedited if has_unedited(folder) else None
            self._replay(Unedited(unedited))
            if is_old(folder):
                self._write_whole(self.current_map())
            self._finish_learning()
            edits = self.current_map().tables.run.as_dict().get("edits")
            is_written = stored_run(folder).get("edits") == edits
            self._written = revision_of(self.log) if is_written else None
            self._held: ExitStack | None = held.pop_all()
        # A review that was killed left the tables and the page behind its log.
        self._flush_or_warn()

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
                tables = replay.tables_after(self.state, self.log) if self.log else unedited
                self._map = StoredMap(tables, unedited, self.log, self._judgements)
            return self._map

    def apply(self, request: Request, revision: int | None = None) -> Entry:
        """Carry out a checked request, and return its entry in the log."""
        # An erasure must not be overtaken by the writing of tables from before it.
        is_erasure = request["action"] in ("erase_comment", "erase_respondent")
        with self._writing if is_erasure else nullcontext(), self.mutex:
            if self._held is None:
                raise InputError("This review is closed.")
            if revision is not None and revision != revision_of(self.log):
                raise Conflict("The map has changed since you last saw it. Look, and try again.")
            if request["action"] in ("undo", "redo"):
                self._undo_or_redo(request["action"])
            elif request["action"] == "learn":
                self._require_new_labels()
                self._add_with_learning(next_entry(self.log, request))
            elif is_erasure:
                self._erase(request)
            else:
                state, entry = replay.record(self.state, self.log, request)
                self._writer.append(entry)
                self._states.append(state)
            self._map = None
            self._write_soon()
            return self.log[-1]

    def preview_learning(self) -> learning.Preview:
        with self.mutex:
            log = (*self.log, next_entry(self.log, {"action": "learn"}))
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

    def suggesting_model(self) -> Model:
        with self.mutex:
            if self._suggesting is None:
                self._suggesting = self._opened_model()
            return self._suggesting

    def _opened_model(self) -> Judgements:
        """Open the given model, or else the one that the map names, with the stored judgements."""
        from argsift.models.model import open_model

        if not isinstance(self._model, Model):
            self._model = open_model(self._model or self.state.unedited.tables.run.models.path)
        return Judgements(self._model, [self._judgements])

    def _write_whole(self, stored: StoredMap) -> None:
        """Replace every file at once, for a change that adding to the log cannot make."""
        stored.write(self.folder)
        self._writer = LogWriter(self.folder / LOG, stored.log)
        self._stored_unedited = stored.unedited if stored.log else None
        self._written = revision_of(stored.log)

    def _erase(self, request: Request) -> None:
        """The judgements go too, since a vector says much about its text."""
        refuse_hand_edits(self.folder)
        unedited, log = erased(self.state.unedited, self.log, request)
        # The cached answers may retell the text, and nothing shows which of them do.
        with suppress(FileNotFoundError):
            shutil.rmtree(answers_folder())
        self._write_whole(StoredMap.replayed(unedited, log, NO_JUDGEMENTS))
        self._judgements, self._learned, self._suggesting = NO_JUDGEMENTS, None, None
        self._replay(Unedited(unedited))

    def _require_new_labels(self) -> None:
        in_force, comments = stacks(self.log).in_force, self.state.unedited
        last = last_learning(in_force)
        learned = [entry for entry in in_force if entry["revision"] < last]
        if last and labels_in(learned, comments) == labels_in(in_force, comments):
            raise InputError("The map has already learned from these labels.")

    def _undo_or_redo(self, action: str) -> None:
        before = stacks(self.log)
        source = before.in_force if action == "undo" else before.redoable
        if not source:
            raise InputError(f"There is nothing to {action}.")
        target = source[-1]
        entry = next_entry(self.log, {"action": action, "of": target["revision"]})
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
        if not _has_learned(self.state.unedited.tables, self.log):
            try:
                self._adopt(self._learn(self.log))
            except InputError as error:
                logging.getLogger("argsift").warning(str(error))

    def _learn(self, log: Log) -> Relearned:
        unedited = self.state.unedited.tables
        if _has_learned(unedited, log):
            return Relearned(revision_of(log), unedited, self._judgements)
        is_new = log[-1]["action"] == "learn"
        if is_new and self._learned is not None and self._learned.revision == revision_of(log):
            return self._learned
        if is_new and not self.state.labels:
            raise InputError("There is nothing to learn from yet. Set or confirm some positions.")
        model = self._opened_model()
        tables = learning.learned(unedited, log, model)
        self._learned = Relearned(revision_of(log), tables, model.table())
        return self._learned

    def _adopt(self, learned: Relearned) -> None:
        self._judgements, self._map = learned.judgements, None
        self._replay(Unedited(learned.unedited))
        table_files.write_judgements(self.folder, learned.judgements)
        self._store_unedited(learned.unedited)

    def _store_unedited(self, unedited: MapTables) -> None:
        if unedited is not self._stored_unedited:
            table_files.write_unedited(self.folder, unedited)
            self._stored_unedited = unedited

    def _replay(self, unedited: Unedited) -> None:
        self._states = deque([State.of(unedited)], STATES_KEPT)
        for entry in stacks(self.log).in_force:
            self._states.append(replay.after(self.state, entry))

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


def _has_learned(unedited: MapTables, log: Log) -> bool:
    return last_learning(stacks(log).in_force) == unedited.run.learned_revision
