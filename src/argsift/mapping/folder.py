"""Replacing a map folder whole, and nothing but a map folder."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from argsift.errors import InputError

FORMAT = 1
KIND = "argsift map"
FILES = {
    "report.html",
    "run.json",
    "clusters.csv",
    "sentences.csv",
    "sentences.parquet",
    "skipped.csv",
    "texts.parquet",
}
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".snakemake_timestamp"}


def check_writable(folder: Path) -> None:
    folder = folder.absolute()
    nearest = next(path for path in folder.parents if path.exists()) if folder.name else folder
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError(f"Cannot write {folder}: {nearest} is not a folder that you can write to.")
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a new folder with --out.")
    if folder.samefile("."):
        raise InputError(f"{folder} is the current folder. Name a new one with --out.")
    names = {entry.name for entry in folder.iterdir()} - LITTER
    if names and not is_map(folder):
        raise InputError(f"{folder} is not empty and not a map. Name a new folder with --out.")
    if foreign := names - FILES:
        raise InputError(
            f"{folder} holds {min(foreign)}, which replacing the map would delete. "
            "Move it, or name a new folder with --out."
        )


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    check_writable(folder)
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


def is_map(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / "run.json").read_bytes())["kind"] == KIND)
    except (OSError, ValueError, KeyError, TypeError):
        return False
