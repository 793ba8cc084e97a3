"""Replacing an output folder whole, and nothing but a folder of its own kind."""

import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from argsift.errors import InputError

LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".snakemake_timestamp"}


@dataclass(frozen=True)
class FolderKind:
    noun: str
    record: str  # the JSON file whose `kind` marks such a folder
    files: Collection[str]

    @property
    def kind(self) -> str:
        return f"argsift {self.noun}"

    def check_writable(self, folder: Path) -> None:
        folder = folder.absolute()
        nearest = next(path for path in folder.parents if path.exists()) if folder.name else folder
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise InputError(
                f"Cannot write {folder}: {nearest} is not a folder that you can write to."
            )
        if not folder.exists():
            return
        if not folder.is_dir():
            raise InputError(f"{folder} is a file. Name a new folder with --out.")
        if folder.samefile("."):
            raise InputError(f"{folder} is the current folder. Name a new one with --out.")
        names = {entry.name for entry in folder.iterdir()} - LITTER
        if names and not self.is_kind_of(folder):
            one = f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"
            raise InputError(f"{folder} is not empty and not {one}. Name a new folder with --out.")
        if foreign := names.difference(self.files):
            raise InputError(
                f"{folder} holds {min(foreign)}, which replacing the {self.noun} would delete. "
                "Move it, or name a new folder with --out."
            )

    @contextmanager
    def replacing(self, folder: Path) -> Iterator[Path]:
        self.check_writable(folder)
        folder = folder.resolve()
        draft, old = (
            folder.with_name(f".{folder.name}.{os.getpid()}.{end}") for end in ("partial", "old")
        )
        draft.mkdir(parents=True)
        try:
            yield draft
            if folder.exists():
                folder.rename(old)
            draft.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
            for leftover in (draft, old):
                shutil.rmtree(leftover, ignore_errors=True)

    def is_kind_of(self, folder: Path) -> bool:
        try:
            return bool(json.loads((folder / self.record).read_bytes())["kind"] == self.kind)
        except (OSError, ValueError, KeyError, TypeError):
            return False
