"""Noticing that someone has changed a map's CSV files, which writing the map would erase."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from argsift.documents.spreadsheet import unguarded
from argsift.errors import InputError
from argsift.maps.folder import CHECKSUMS, COUNT_FILES
from argsift.maps.migrations.format_1 import PAGE_DATA
from argsift.surveys.reading import SKIPPED_COLUMNS

CSV_FILES = ("clusters.csv", "sentences.csv", "positions.csv", "skipped.csv", *COUNT_FILES)
UNKNOWN = object()  # a cell that matches anything
Checksums = dict[str, list[str]]  # by file; there are two while one is being replaced


class Renaming(NamedTuple):
    before: str
    after: str


def checksums_of(folder: Path) -> Checksums:
    return {name: [_checksum(folder / name)] for name in CSV_FILES if (folder / name).exists()}


def refuse_hand_edits(folder: Path) -> None:
    if changed := _changed_files(folder):
        way_out = "Move that file out of the folder"
        if renamed_in_format_1(folder):
            way_out = f"Run `argsift review {folder}` once, which takes over your names"
        raise InputError(
            f"{folder / changed[0]} was changed by hand, and this would erase the changes. "
            f"{way_out}, or name a new folder with --out. Corrections made in a review are kept."
        )


def ignored_hand_edits(folder: Path) -> list[str]:
    """Warnings for whoever exports the map. One of format 1 is read from its clusters.csv."""
    if renamed_in_format_1(folder):
        return []
    return [
        f"{folder / name} was changed by hand, and the export does not follow it. Make the "
        "changes with `argsift review`."
        for name in _changed_files(folder)
    ]


def renamed_in_format_1(folder: Path) -> dict[int, Renaming]:
    """By point, if the names in clusters.csv are all that was changed."""
    if (folder / CHECKSUMS).exists() or _changed_files(folder) != ["clusters.csv"]:
        return {}
    written, rows = _written_in_format_1(folder)["clusters.csv"], _read(folder / "clusters.csv")
    if "name" not in rows or not _holds(rows.assign(name=""), written.assign(name="")):
        return {}
    names = zip(written["cluster"], written["name"], rows["name"], strict=True)
    return {point: Renaming(old, new) for point, old, new in names if new.strip() and new != old}


def _changed_files(folder: Path) -> list[str]:
    """Where the means to tell are damaged, so is the map, which may then be replaced."""
    try:
        if (folder / CHECKSUMS).exists():
            known = json.loads((folder / CHECKSUMS).read_bytes())
            now = checksums_of(folder)
            return [name for name in now if now[name][0] not in known.get(name, [])]
        if json.loads((folder / "run.json").read_bytes())["format"] == 1:
            return _changed_in_format_1(folder)
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return []


def _changed_in_format_1(folder: Path) -> list[str]:
    return [
        name
        for name, table in _written_in_format_1(folder).items()
        if (folder / name).exists() and not _holds(_read(folder / name), table)
    ]


def _written_in_format_1(folder: Path) -> dict[str, pd.DataFrame]:
    """It has no checksums, but its other files say what most of the columns held."""
    sentences = pd.read_parquet(folder / "sentences.parquet")
    skipped = json.loads((folder / "run.json").read_bytes())["counts"]["skipped"]
    written = {
        "sentences.csv": sentences,
        "skipped.csv": pd.DataFrame(dict.fromkeys(SKIPPED_COLUMNS, UNKNOWN), range(skipped)),
    }
    page = PAGE_DATA.search((folder / "report.html").read_text(encoding="utf-8"))
    if page is not None:
        written["clusters.csv"] = _points_on_page(json.loads(page[1]), sentences)
    return written


def _points_on_page(page: dict, sentences: pd.DataFrame) -> pd.DataFrame:
    points = [
        point | {"topic": topic["name"]}
        for topic in page["topics"]
        for point in topic["levels"][topic["main"]]["points"]
    ]
    table = pd.DataFrame(points, columns=["topic", "stance", "name", "key_phrases", "comments"])
    table["cluster"] = table.index + 1
    counts = sentences["cluster"].value_counts()
    return table.assign(
        sentences=counts.reindex(table["cluster"], fill_value=0).to_numpy(), share=UNKNOWN
    )


def _read(path: Path) -> pd.DataFrame:
    """A file that a spreadsheet has saved in another encoding has no rows that match."""
    try:
        return pd.read_csv(path, dtype=str, keep_default_na=False).map(unguarded)
    except ValueError:
        return pd.DataFrame(columns=["unreadable"])


def _holds(rows: pd.DataFrame, written: pd.DataFrame) -> bool:
    if set(rows) - set(written) or len(rows) != len(written):
        return False
    for name in rows:
        for cell, value in zip(rows[name], written[name].astype(object), strict=True):
            expected = "" if pd.isna(value) else unguarded(str(value))
            if value is not UNKNOWN and cell != expected:
                return False
    return True


def _checksum(path: Path) -> str:
    # Git may change the line ends.
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
