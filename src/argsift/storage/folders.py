"""Replacing what an output folder holds, and only in a folder of its own kind.

The folder itself stays, since it may be a mount point or have permissions of its own. New files are
written to a hidden folder inside it, and then change places with the old ones.
"""

import json
import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from argsift.errors import InputError
from argsift.storage.files import (
    check_can_create,
    check_not_locked,
    is_abandoned_draft,
    keep_permissions,
    naming,
)

LITTER = {
    ".argsift.review.lock",
    ".DS_Store",
    ".snakemake_timestamp",
    "desktop.ini",
    "lost+found",
    "Thumbs.db",
}
OFFICE_LOCKS = ("~$", ".~lock.")
LOCK_FILE = ".argsift.lock"
WORK_FOLDER = ".argsift.partial"
# In the work folder. OUTGOING is renamed to REPLACED once it holds all the old files.
NEW, OUTGOING, REPLACED = "new", "outgoing", "replaced"
UNSAVED = "unsaved"  # a finished result that an open file kept from taking its place


@dataclass(frozen=True)
class FolderKind:
    noun: str
    record: str  # the JSON file whose `kind` marks such a folder
    files: Collection[str]

    @property
    def kind(self) -> str:
        return f"argsift {self.noun}"

    def is_kind_of(self, folder: Path) -> bool:
        try:
            if any((folder / WORK_FOLDER / name).exists() for name in (OUTGOING, REPLACED)):
                with _locked(folder):  # A run is saving, or was killed while it did.
                    self._clear_work(folder)
        except OSError:
            pass
        try:
            return bool(json.loads((folder / self.record).read_bytes())["kind"] == self.kind)
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def check_writable(self, folder: Path) -> None:
        """For use before the slow work. Also clears away what a killed run left."""
        self._check_contents(folder)
        for name in self.files:
            check_not_locked(folder / name)

    @contextmanager
    def replacing(self, folder: Path) -> Iterator[Path]:
        """Yields an empty folder, whose files replace those of `folder` if the block ends well."""
        self._check_contents(folder)
        is_new = not folder.exists()
        draft = folder / WORK_FOLDER / NEW
        try:
            with naming(folder):
                folder.resolve().mkdir(parents=True, exist_ok=True)
                with _locked(folder):
                    self._clear_work(folder)
                    try:
                        draft.mkdir(parents=True)
                        yield draft
                        self._put_in_place(folder)
                    finally:
                        self._clear_work(folder)
        finally:
            if is_new:
                with suppress(OSError):
                    folder.rmdir()  # only if it is empty

    def _check_contents(self, folder: Path) -> None:
        folder = folder.absolute()
        check_can_create(folder / self.record, named=folder)
        _remove_drafts_beside(folder.resolve())
        if not folder.exists():
            return
        if folder.samefile("."):
            raise InputError(f"{folder} is the current folder. Name a new one with --out.")
        if (folder / WORK_FOLDER).exists():
            with suppress(Timeout), _locked(folder, timeout=0):
                self._clear_work(folder)
        is_own_kind = self.is_kind_of(folder)
        names = self._contents(folder)
        if names and not is_own_kind:
            one = f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"
            raise InputError(f"{folder} is not empty and not {one}. Name a new folder with --out.")
        if foreign := names.difference(self.files):
            raise InputError(
                f"{folder} holds {min(foreign)}, which is no part of the {self.noun}. "
                "Move it, or name a new folder with --out."
            )

    def _contents(self, folder: Path) -> set[str]:
        names = {entry.name for entry in folder.iterdir()} - LITTER - {LOCK_FILE, WORK_FOLDER}
        if UNSAVED in names and self.is_kind_of(folder / UNSAVED):
            names.remove(UNSAVED)
        return {name for name in names if not name.startswith((*OFFICE_LOCKS, "._"))}

    def _put_in_place(self, folder: Path) -> None:
        work = folder / WORK_FOLDER
        for file in (work / NEW).iterdir():
            _flush(file)
            keep_permissions(folder / file.name, file)
        (work / OUTGOING).mkdir()
        try:
            self._move(self._own_files(folder), work / OUTGOING)
        except PermissionError as error:  # Windows cannot move a file that is open.
            self._remove_unsaved(folder)
            (work / NEW).rename(folder / UNSAVED)
            raise InputError(
                f"Cannot replace {error.filename}. Is it open in another program? The earlier "
                f"{self.noun} is unchanged, and the new one is in {folder / UNSAVED}."
            ) from error
        (work / OUTGOING).rename(work / REPLACED)
        self._move(list((work / NEW).iterdir()), folder)
        _flush(folder)  # before the old files go, in case of a power cut
        self._remove_unsaved(folder)

    def _clear_work(self, folder: Path) -> None:
        """Removes the work folder, first undoing an exchange of files that did not finish."""
        work = folder / WORK_FOLDER
        if (work / REPLACED).exists() and any((work / NEW).glob("*")):
            self._move(self._own_files(folder), work / NEW)
            (work / REPLACED).rename(work / OUTGOING)
        if (work / OUTGOING).exists():
            self._move(list((work / OUTGOING).iterdir()), folder)
        shutil.rmtree(work, ignore_errors=True)

    def _own_files(self, folder: Path) -> list[Path]:
        return [folder / name for name in self.files if os.path.lexists(folder / name)]

    def _move(self, files: list[Path], target: Path) -> None:
        """The record leaves first and arrives last, so a mixed folder never passes for whole."""
        is_leaving = target.parent.name == WORK_FOLDER
        for file in sorted(files, key=lambda file: file.name == self.record, reverse=is_leaving):
            file.rename(target / file.name)

    def _remove_unsaved(self, folder: Path) -> None:
        if self.is_kind_of(folder / UNSAVED):
            shutil.rmtree(folder / UNSAVED, ignore_errors=True)


@contextmanager
def _locked(folder: Path, timeout: float = -1) -> Iterator[None]:
    with FileLock(folder / LOCK_FILE, timeout=timeout):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes it on release.
                (folder / LOCK_FILE).unlink()


def _flush(path: Path) -> None:
    with suppress(OSError):  # Windows, and some network shares, cannot do so for a folder.
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_drafts_beside(folder: Path) -> None:
    """Earlier versions wrote their draft beside the folder, where a killed run left it."""
    draft = re.compile(rf"\.{re.escape(folder.name)}\.\d+\.partial")
    with suppress(OSError):
        for entry in folder.parent.iterdir():
            if draft.fullmatch(entry.name) and is_abandoned_draft(entry.name, folder.name):
                shutil.rmtree(entry, ignore_errors=True)
