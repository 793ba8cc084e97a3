"""`argsift map` as a process of its own, whose state is all in files.

So it can be cancelled at any moment, and it outlives a killed server for the next one to find.
"""

import os
import re
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import psutil

from argsift.map_folder.layout import MAP_FOLDER
from argsift.settings import Settings
from argsift.storage.files import write_text

PROGRESS_BAR = re.compile(r"(?:(?P<step>.*?): +)?(?P<percent>\d+)%\|.*\| *(?P<counts>\S+/\S+) \[")
SECONDS_TO_STOP = 3  # for it to clear up, before it is killed
STOPPED = "The run stopped before it finished. Your file and plan are kept: run it again."


class Progress(Settings):
    state: Literal["running", "failed", "done"]
    step: str = ""
    percent: int | None = None
    counts: str = ""  # such as 120/4000
    message: str = ""


class _Started(Settings):
    process: int
    since: float  # tells the process from a later one with its number
    out: Path
    saved_before: int | None


class Job:
    def __init__(self, folder: Path) -> None:
        self._record, self._log = folder / "job.json", folder / "job.log"
        self._child: subprocess.Popen[bytes] | None = None

    def start(self, command: Sequence[str], cwd: Path, out: Path) -> None:
        saved_before = _last_saved(out)
        # The second makes a download draw its bar although nobody has a terminal.
        environment = os.environ | {"PYTHONIOENCODING": "utf-8", "TQDM_POSITION": "-1"}
        with self._log.open("wb") as log:
            self._child = subprocess.Popen(
                command,
                cwd=cwd,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
            )
        since = psutil.Process(self._child.pid).create_time()
        started = _Started(process=self._child.pid, since=since, out=out, saved_before=saved_before)
        write_text(self._record, started.model_dump_json())

    def progress(self) -> Progress | None:
        """Say how far the run is, or return None if there is none."""
        if (started := self._started()) is None:
            return None
        is_running = self._process(started) is not None
        log = self._log.read_text("utf-8", errors="replace")
        if is_running:
            bars = [*filter(None, map(PROGRESS_BAR.match, log.splitlines()))]
            last = bars[-1].groupdict("") if bars else {}
            return Progress.model_validate({"state": "running", **last})
        if _last_saved(started.out) not in (None, started.saved_before):
            return Progress(state="done")
        refusal = re.search(r"^Error: (.*)", log, re.MULTILINE | re.DOTALL)
        if refusal is None and "Traceback" in log:
            return Progress(state="failed", message=f"argsift failed. {self._log} says why.")
        return Progress(state="failed", message=refusal[1].strip() if refusal else STOPPED)

    def is_running(self) -> bool:
        started = self._started()
        return started is not None and self._process(started) is not None

    def stop(self) -> None:
        """End the process as Ctrl+C would. A map is replaced whole or not at all."""
        started = self._started()
        if process := started and self._process(started):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT if psutil.POSIX else signal.SIGTERM)
                deadline = time.monotonic() + SECONDS_TO_STOP
                while self.is_running():
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.05)

    def stop_own(self) -> None:
        """Leave alone a run that another server started."""
        if self._child is not None and self._child.poll() is None:
            self.stop()

    def forget(self) -> None:
        self._record.unlink(missing_ok=True)

    def _started(self) -> _Started | None:
        try:
            return _Started.model_validate_json(self._record.read_bytes())
        except (OSError, ValueError):
            return None

    def _process(self, started: _Started) -> psutil.Process | None:
        if self._child is not None:
            self._child.poll()  # lets the system release it once it has ended
        with suppress(psutil.Error):
            process = psutil.Process(started.process)
            if process.create_time() == started.since and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None


def _last_saved(out: Path) -> int | None:
    return (out / MAP_FOLDER.record).stat().st_mtime_ns if MAP_FOLDER.is_kind_of(out) else None
