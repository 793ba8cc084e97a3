"""The log of edits: JSON Lines that are only ever added to. docs/edits.md gives the format."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from argsift.errors import Conflict, InputError
from argsift.storage.files import append, replacing

KIND = "argsift edits"
FORMAT = 2
# Entries that say what was done to the unedited tables, and so cannot be undone.
ERASE, REGROUP = "erase_comment", "regroup"
Entry = dict[str, Any]  # `revision`, `time`, `action`, and the action's own fields
Log = tuple[Entry, ...]


class Stacks(NamedTuple):
    in_force: list[Entry]  # the oldest first; `undo` takes the last
    redoable: list[Entry]  # `redo` takes the last


def read_log(path: Path) -> Log:
    """A last line that a crash cut short was never acknowledged, and is left out."""
    try:
        lines = _whole_lines(path.read_bytes()).splitlines()
    except OSError as error:
        raise InputError(f"Cannot read the edits in {path}: {error.strerror}.") from error
    records = [(number, _parsed(line)) for number, line in enumerate(lines, 1) if line.strip()]
    if not records:
        return ()
    header = records[0][1]
    if header.get("kind") != KIND or not isinstance(header.get("format"), int):
        raise InputError(f"{path} is not a log of edits from `argsift review`.")
    if header["format"] > FORMAT:
        raise InputError(f"{path} is from a newer argsift. Upgrade to use it.")
    previous = 0
    for number, entry in records[1:]:
        revision = entry.get("revision")
        if not (isinstance(revision, int) and revision > previous and "action" in entry):
            raise InputError(f"{path}, line {number} is damaged. Mend or delete that line.")
        previous = revision
    return tuple(entry for _, entry in records[1:])


def write_log(path: Path, log: Log) -> None:
    with replacing(path) as draft:
        draft.write_bytes(b"".join(map(_line, [{"kind": KIND, "format": FORMAT}, *log])))


class LogWriter:
    """Adds to the log at `path`, which holds `log` or does not exist yet."""

    def __init__(self, path: Path, log: Log) -> None:
        self.path, self.log = path, log
        self._is_rewritten = False
        self._found = self._stamp()

    def append(self, entry: Entry) -> None:
        """The entry is on the disk when this returns."""
        if self._stamp() != self._found:
            raise Conflict(f"Another program has changed {self.path}. Open the review again.")
        try:
            if not self._is_rewritten:
                # Writing it afresh drops a torn line, which the entry would otherwise run into.
                write_log(self.path, self.log)
                self._is_rewritten = True
            append(self.path, _line(entry))
        except OSError as error:
            raise InputError(f"The edit was not saved to {self.path}: {error.strerror}.") from error
        finally:
            self._found = self._stamp()
        self.log += (entry,)

    def _stamp(self) -> tuple[int, int] | None:
        if not self.path.exists():
            return None
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns


def revision_of(log: Log) -> int:
    return int(log[-1]["revision"]) if log else 0


def next_entry(log: Log, fields: Entry) -> Entry:
    time = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {"revision": revision_of(log) + 1, "time": time, **fields}


def stacks(log: Sequence[Entry]) -> Stacks:
    in_force: list[Entry] = []
    redoable: list[Entry] = []
    for entry in log:
        if entry["action"] == "undo":
            _move_last(in_force, redoable, entry.get("of"))
        elif entry["action"] == "redo":
            _move_last(redoable, in_force, entry.get("of"))
        elif entry["action"] in (ERASE, REGROUP):
            in_force = [one for one in in_force if one["revision"] not in entry.get("dropped", [])]
            redoable.clear()
        else:
            in_force.append(entry)
            redoable.clear()
    return Stacks(in_force, redoable)


def last_learning(entries: Sequence[Entry]) -> int:
    """Give its revision, or 0."""
    return max((entry["revision"] for entry in entries if entry["action"] == "learn"), default=0)


def joined(one: Log, other: Log, where: object) -> Log:
    """The longer log, which must continue the shorter."""
    shorter, longer = sorted((one, other), key=len)
    untimed = {"time": None}
    if any(a | untimed != b | untimed for a, b in zip(shorter, longer, strict=False)):
        raise Conflict(f"{where} holds other edits, which would be lost. Name a new folder.")
    return longer


def _move_last(source: list[Entry], target: list[Entry], revision: object) -> None:
    # The line that it refers to may have been deleted by hand.
    if source and source[-1]["revision"] == revision:
        target.append(source.pop())


def _whole_lines(content: bytes) -> bytes:
    whole, _, last = content.rpartition(b"\n")
    return content if _parsed(last) or not whole else whole


def _parsed(line: bytes) -> Entry:
    try:
        record = json.loads(line)
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}


def _line(record: Entry) -> bytes:
    return json.dumps(record, ensure_ascii=False).encode() + b"\n"
