"""A map that is yet to be made: the uploaded files, and what has been chosen for them.

It is on the disk, so that a restart finds it. The files hold whatever the plan leaves out, such as
names, so only their owner can read them, and they go as soon as the map is made.
"""

import itertools
import shutil
from pathlib import Path
from typing import Literal

from argsift.documents.limits import check_file_size
from argsift.errors import InputError
from argsift.settings import Settings
from argsift.storage.destinations import check_can_create
from argsift.storage.files import write_text
from argsift.surveys.plan import Plan

FOLDER_NAME = ".argsift-draft"


class Upload(Settings):
    name: str
    size: int


class Choices(Settings, defer_build=False):
    """These are options of `argsift map`. With no plan, one is guessed."""

    out: str | None = None
    plan: Plan | None = None
    topic: str | None = None
    text_column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    hidden_rows: Literal["read", "skip"] | None = None
    llm: str | None = None
    llm_url: str | None = None
    llm_budget: int | None = None
    drops_earlier: bool = False  # whether a rerun may leave out texts that the map has


class Contents(Settings):
    files: list[str]
    adds_to: Path | None  # the map whose late responses these are
    choices: Choices
    out: Path


class Draft:
    def __init__(self, working_folder: Path) -> None:
        self._working_folder = working_folder
        self.folder = working_folder / FOLDER_NAME
        self.uploads, self._record = self.folder / "files", self.folder / "draft.json"

    def begin(self, files: list[Upload], adds_to: Path | None) -> None:
        """Replace any earlier draft with one that awaits these files."""
        names = [file.name for file in files]
        if not names or len(set(names)) < len(names):
            raise InputError("Choose one file, or several with different names.")
        for file in files:
            if file.name in ("", "..") or Path(file.name).name != file.name:
                raise InputError(f"{file.name!r} is not the name of a file.")
            check_file_size(Path(file.name), file.size)
        if adds_to is not None:
            adds_to = (self._working_folder / adds_to).resolve()
        check_can_create(self._record, named=self._working_folder)
        self.discard()
        self.folder.mkdir(mode=0o700)
        write_text(self.folder / ".gitignore", "*\n")
        self._write(names, adds_to, Choices(out=self._free_name(Path(names[0]).stem)))

    def upload_path(self, name: str) -> Path:
        if name not in self._stored().files:
            raise InputError(f"{name!r} is not among the chosen files.")
        return self.uploads / name

    def read(self) -> Contents | None:
        """Return the draft, if there is one and all its files have arrived."""
        try:
            contents = self._stored()
        except InputError:
            return None
        return contents if all((self.uploads / name).exists() for name in contents.files) else None

    def contents(self) -> Contents:
        if (contents := self.read()) is None:
            raise InputError("Choose a file first.")
        return contents

    def out(self) -> Path:
        return self._stored().out

    def choose(self, choices: Choices) -> None:
        contents = self.contents()
        self._write(contents.files, contents.adds_to, choices)

    def discard(self) -> None:
        if self.folder.exists():
            shutil.rmtree(self.folder)

    def _stored(self) -> Contents:
        try:
            return Contents.model_validate_json(self._record.read_bytes())
        except (OSError, ValueError):
            raise InputError("Choose a file first.") from None

    def _write(self, files: list[str], adds_to: Path | None, choices: Choices) -> None:
        if adds_to is None and not choices.out:
            raise InputError("Name a folder for the map.")
        out = adds_to or (self._working_folder / Path(str(choices.out)).expanduser()).resolve()
        if out.is_relative_to(self.folder):
            raise InputError(f"{FOLDER_NAME} is deleted after the run. Name another folder.")
        contents = Contents(files=files, adds_to=adds_to, choices=choices, out=out)
        write_text(self._record, contents.model_dump_json())

    def _free_name(self, stem: str) -> str:
        names = (f"{stem}-map{f'-{place}' if place > 1 else ''}" for place in itertools.count(1))
        return next(name for name in names if not (self._working_folder / name).exists())
