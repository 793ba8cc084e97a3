"""Noticing that someone has changed a map's CSV files, which writing the map would erase."""

import hashlib
import json
from pathlib import Path

import pandas as pd

from argsift.documents.spreadsheet import unguarded
from argsift.errors import InputError
from argsift.mapping.folder import CHECKSUMS
from argsift.mapping.migration import PAGE_DATA

CSV_FILES = ("clusters.csv", "sentences.csv", "positions.csv", "skipped.csv")
Checksums = dict[str, list[str]]  # by file; there are two while one is being replaced


def checksums_of(folder: Path) -> Checksums:
    return {name: [_checksum(folder / name)] for name in CSV_FILES if (folder / name).exists()}


def refuse_hand_edits(folder: Path) -> None:
    if changed := _changed_files(folder):
        raise InputError(
            f"{folder / changed[0]} was changed by hand, and this would erase the changes. Move "
            "that file out of the folder, or name a new folder with --out. Corrections that you "
            "make with `argsift review` are kept."
        )


def _changed_files(folder: Path) -> list[str]:
    """Where the means to tell are damaged, so is the map, which may then be replaced."""
    try:
        if (folder / CHECKSUMS).exists():
            known = json.loads((folder / CHECKSUMS).read_bytes())
            return [name for name, (now,) in checksums_of(folder).items() if now not in known[name]]
        if json.loads((folder / "run.json").read_bytes())["format"] == 1:
            return _changed_in_format_1(folder)
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return []


def _changed_in_format_1(folder: Path) -> list[str]:
    """It has no checksums, but its Parquet table and its page say what the files held."""
    sentences = pd.read_parquet(folder / "sentences.parquet")
    expected = {"sentences.csv": sentences}
    page = PAGE_DATA.search((folder / "report.html").read_text(encoding="utf-8"))
    if page is not None:
        expected["clusters.csv"] = _points_on_page(json.loads(page[1]), sentences)
    return [
        name
        for name, table in expected.items()
        if (folder / name).exists() and not _holds(folder / name, table)
    ]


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
        sentences=counts.reindex(table["cluster"], fill_value=0).to_numpy(), share=None
    )


def _holds(path: Path, table: pd.DataFrame) -> bool:
    """The page does not give the shares, so they are not compared."""
    try:
        rows = pd.read_csv(path, dtype=str, keep_default_na=False).map(unguarded)
    except ValueError:
        return False
    if set(rows) - set(table) or len(rows) != len(table):
        return False
    for name in rows:
        written = [("" if pd.isna(cell) else str(cell)) for cell in table[name].astype(object)]
        if name != "share" and list(map(unguarded, written)) != list(rows[name]):
            return False
    return True


def _checksum(path: Path) -> str:
    # Git may change the line ends.
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
