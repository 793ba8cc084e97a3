"""What one server holds: the map that is open, and the one that is being made."""

import secrets
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Header, HTTPException, Request

from argsift.errors import Conflict, InputError
from argsift.review.app import recent
from argsift.review.app.draft import Draft
from argsift.review.app.draft_reading import command_line
from argsift.review.app.job import Job, Progress
from argsift.review.review import Review

# Without -P, Python would import from the folder of the uploads.
ARGSIFT = (sys.executable, "-P", "-m", "argsift")


class OpenReview:
    """`lock` keeps an answer's tables and its revision together, whatever another tab does."""

    def __init__(self, review: Review, folder: Path) -> None:
        self.review, self.folder = review, folder
        self.lock = threading.Lock()
        # Revisions do not tell two maps apart, nor a map from its rerun.
        self.opening = secrets.token_hex(8)

    def state(self) -> dict[str, Any]:
        run = self.review.tables.run
        return {
            "revision": self.review.revision,
            "edits": run.edits and run.edits.model_dump(),
            "publish": run.publishing.publish,
            "opening": self.opening,
        }

    def require_topic(self, topic: str | None) -> None:
        if topic is not None and topic not in self.review.tables.run.topics:
            raise InputError(f"The map has no topic {topic!r}.")


class Desk:
    """New maps go into `folder`. Hold `lock` while using the draft or the job."""

    def __init__(
        self,
        folder: Path,
        open_review: Callable[[Path], Review] = Review,
        command: Sequence[str] = ARGSIFT,
    ) -> None:
        self.folder, self._open_review, self._command = folder.resolve(), open_review, command
        self.current: OpenReview | None = None
        self.draft = Draft(self.folder)
        self.job = Job(self.draft.folder)
        self.lock = threading.RLock()

    def open(self, folder: Path) -> None:
        """Open this map in place of the current one, which stays open if that fails."""
        folder = (self.folder / folder).resolve()
        with self.lock:
            if self.progress() and self.job.is_running() and self.draft.out() == folder:
                raise Conflict(f"{folder.name} is being mapped. Wait, or cancel that.")
            if self.current is None or self.current.folder != folder:
                opened = OpenReview(self._open_review(folder), folder)
                try:
                    self._close_review()
                finally:
                    self.current = opened
            recent.remember(folder)

    def run(self) -> None:
        with self.lock:
            self.require_idle()
            arguments = command_line(self.draft)
            if self.current is not None and self.current.folder == self.draft.out():
                self._close_review()
            self.job.start([*self._command, *arguments], self.draft.uploads, self.draft.out())

    def cancel(self) -> None:
        with self.lock:
            self.job.stop()
            self.progress()  # It may just have finished.
            self.job.forget()

    def progress(self) -> Progress | None:
        """Say how far the run is. Once it has made its map, the uploads are deleted."""
        with self.lock:
            progress = self.job.progress()
            if progress is None or progress.state != "done":
                return progress
            recent.remember(self.draft.out())
            self.draft.discard()
            return None

    def require_idle(self) -> None:
        if self.progress() and self.job.is_running():
            raise Conflict("A map is being made. Wait, or cancel that.")

    def close(self) -> None:
        with self.lock:
            self._close_review()
            self.job.stop_own()
            self.progress()

    def _close_review(self) -> None:
        current, self.current = self.current, None
        if current is not None:
            with current.lock:
                current.review.close()


def _desk(request: Request) -> Desk:
    return request.app.state.desk


TheDesk = Annotated[Desk, Depends(_desk)]


def _current(desk: TheDesk, x_opening: Annotated[str | None, Header()] = None) -> OpenReview:
    current = desk.current
    if current is None or x_opening not in (None, current.opening):
        raise HTTPException(410, "This map is not open any more. Open it again under “All maps”.")
    return current


Current = Annotated[OpenReview, Depends(_current)]
