"""Replacing what an output folder holds, and only in a folder of its own kind.

The folder itself stays, since it may be a mount point or have permissions of its own. New files are
written to a hidden folder inside it, and then change places with the old ones.
"""

import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from argsift.errors import Conflict, InputError
from argsift.storage.destinations import check_can_create, check_not_locked
from argsift.storage.files import finish_draft, naming, sync_folder
from argsift.storage.locks import exclusive

RUN_LOCK = ".argsift.run.lock"
LITTER = {
    RUN_LOCK,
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
# In the work folder. Renaming OUTGOING to REPLACED, once it holds the old files, is the commit:
# an exchange that was killed before it is undone, and one that was killed after it is finished.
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
                with exclusive(folder / LOCK_FILE):  # A run is saving, or was killed while it did.
                    self._clear_work(folder)
        except (OSError, InputError):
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
    def reserved(self, folder: Path) -> Iterator[None]:
        """Keeps a second run out from the start of the work, so that neither's result is lost."""
        self.check_writable(folder)
        busy = f"Another run is writing to {folder}. Wait for it, or name a new folder with --out."
        with created(folder), exclusive(folder / RUN_LOCK, busy):
            yield

    @contextmanager
    def replacing(self, folder: Path) -> Iterator[Path]:
        """Yields an empty folder, whose files replace those of `folder` if the block ends well."""
        self._check_contents(folder)
        with created(folder), self._drafting(folder) as draft:
            yield draft
            try:
                self._commit(folder, self.files)
            except Conflict as error:
                self._remove_unsaved(folder)
                draft.rename(folder / UNSAVED)
                raise Conflict(
                    f"{error} The earlier {self.noun} is unchanged, and the new one is in "
                    f"{folder / UNSAVED}."
                ) from error
            self._remove_unsaved(folder)

    @contextmanager
    def updating(self, folder: Path) -> Iterator[Path]:
        """Works as `replacing` does, but leaves alone the files that the block does not write."""
        with self._drafting(folder) as draft:
            yield draft
            self._commit(folder, [file.name for file in draft.iterdir()])

    @contextmanager
    def _drafting(self, folder: Path) -> Iterator[Path]:
        with naming(folder), exclusive(folder / LOCK_FILE):
            self._clear_work(folder)
            try:
                (folder / WORK_FOLDER / NEW).mkdir(parents=True)
                yield folder / WORK_FOLDER / NEW
            finally:
                self._clear_work(folder)

    def _check_contents(self, folder: Path) -> None:
        folder = folder.absolute()
        check_can_create(folder / self.record, named=folder)
        if not folder.exists():
            return
        if folder.samefile("."):
            raise InputError(f"{folder} is the current folder. Name a new one with --out.")
        if (folder / WORK_FOLDER).exists():
            with suppress(Conflict), exclusive(folder / LOCK_FILE, busy="A run is saving."):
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

    def _commit(self, folder: Path, names: Collection[str]) -> None:
        """Moves the old files of these names out. `_clear_work` then moves the new ones in."""
        work = folder / WORK_FOLDER
        for file in (work / NEW).iterdir():
            finish_draft(file, folder / file.name)
        (work / OUTGOING).mkdir()
        old = [folder / name for name in names if os.path.lexists(folder / name)]
        try:
            self._move(old, work / OUTGOING)
        except PermissionError as error:  # Windows cannot move a file that is open.
            raise Conflict(
                f"Cannot replace {error.filename}. Is it open in another program?"
            ) from error
        (work / OUTGOING).rename(work / REPLACED)

    def _clear_work(self, folder: Path) -> None:
        """Finishes or undoes an exchange of files, and removes the work folder."""
        work = folder / WORK_FOLDER
        source = work / (NEW if (work / REPLACED).exists() else OUTGOING)
        if source.exists():
            self._move(list(source.iterdir()), folder)
            sync_folder(folder)  # before the other files go, in case of a power cut
        shutil.rmtree(work, ignore_errors=True)

    def _move(self, files: list[Path], target: Path) -> None:
        """The record leaves first and arrives last, so a mixed folder never passes for whole."""
        is_leaving = target.parent.name == WORK_FOLDER
        for file in sorted(files, key=lambda file: file.name == self.record, reverse=is_leaving):
            file.rename(target / file.name)

    def _remove_unsaved(self, folder: Path) -> None:
        if self.is_kind_of(folder / UNSAVED):
            shutil.rmtree(folder / UNSAVED, ignore_errors=True)


@contextmanager
def created(folder: Path) -> Iterator[None]:
    """Makes the folder if need be, and removes it again if nothing was saved in it."""
    folder = folder.resolve()
    missing = [one for one in (folder, *folder.parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        with suppress(OSError):
            for one in missing:
                one.rmdir()
