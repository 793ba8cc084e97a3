"""What was changed by hand in the CSV files of a map of format 1, which has no checksums."""

import json
from pathlib import Path

import pandas as pd

from argsift.map_folder.layout import stored_run
from argsift.map_folder.migrations.format_1 import PAGE_DATA
from argsift.storage.safe_csv import unguarded
from argsift.surveys.table_rows import SKIPPED_COLUMNS

UNKNOWN = object()  # a cell that matches anything


def changed_files(folder: Path) -> list[str]:
    """List those with changes other than new names for points, which become edits."""
    changed = []
    for name, written in _written(folder).items():
        if "name" in written:
            written = written.assign(name=UNKNOWN)
        if (folder / name).exists() and not _holds(_read(folder / name), written):
            changed.append(name)
    return changed


def renamed_points(folder: Path) -> dict[int, tuple[str, str]]:
    """Give the old and the new name of each point that was renamed in clusters.csv."""
    written = _written(folder).get("clusters.csv")
    if written is None or "clusters.csv" in changed_files(folder):
        return {}
    now = _read(folder / "clusters.csv").get("name", written["name"])
    names = zip(written["cluster"], written["name"], now, strict=True)
    return {point: (old, new) for point, old, new in names if new.strip() and new != old}


def _written(folder: Path) -> dict[str, pd.DataFrame]:
    """Tell from the folder's other files what most of the columns held."""
    run = stored_run(folder)
    if run.get("format") != 1:
        return {}
    sentences = pd.read_parquet(folder / "sentences.parquet")
    skipped = range(run["counts"]["skipped"])
    written = {
        "sentences.csv": sentences,
        "skipped.csv": pd.DataFrame(dict.fromkeys(SKIPPED_COLUMNS, UNKNOWN), skipped),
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
