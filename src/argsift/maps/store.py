"""Writing a map's tables to its folder, and reading them from one of any format."""

import io
import json
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from argsift.documents.spreadsheet import write_csv
from argsift.edits.log import Log, read_log, sync
from argsift.edits.replay import with_edits
from argsift.errors import InputError
from argsift.files import keep_permissions, replacing, write_json, write_text
from argsift.maps.folder import CHECKSUMS, FORMAT, LOG, MAP_FOLDER, UNEDITED
from argsift.maps.hand_edits import checksums_of, refuse_hand_edits
from argsift.maps.migrations.format_1 import from_format_1, read_own_csv
from argsift.maps.tables import SKIPPED_COLUMNS, MapTables
from argsift.models.judgements_cache import NO_JUDGEMENTS
from argsift.outputs.page import render_map
from argsift.tables import write_table

PUBLIC = ("sentences", "positions", "clusters", "skipped")
FRAMES = {f"{name.lstrip('_')}.parquet": name for name in (*PUBLIC, "_texts", "_cells")}


def write_tables(folder: Path, tables: MapTables) -> None:
    for file, name in FRAMES.items():
        write_table(folder / file, getattr(tables, name))
    for name in PUBLIC:
        write_csv(folder / f"{name}.csv", getattr(tables, name))
    write_text(folder / "report.html", render_map(tables))
    write_json(folder / CHECKSUMS, checksums_of(folder))
    write_json(folder / "run.json", tables.run)


def update_in_place(folder: Path, tables: MapTables) -> None:
    """For a review, which must leave the log where it is. A crash at any point loses nothing."""
    with tempfile.TemporaryDirectory(prefix=".", suffix=".partial", dir=folder) as name:
        draft = Path(name)
        write_tables(draft, tables)
        refuse_hand_edits(folder)
        old = checksums_of(folder)
        either = {file: old.get(file, []) + new for file, new in checksums_of(draft).items()}
        write_json(folder / CHECKSUMS, either)
        last = [draft / CHECKSUMS, draft / "run.json"]
        for file in [*sorted(set(draft.iterdir()).difference(last)), *last]:
            keep_permissions(folder / file.name, file)
            file.replace(folder / file.name)


def write_unedited(folder: Path, tables: MapTables) -> None:
    """As one file, so that it is replaced whole or not at all."""
    with replacing(folder / UNEDITED) as draft:
        with zipfile.ZipFile(draft, "w") as archive:
            # A `ZipInfo` has a fixed date, so the same tables give the same bytes.
            for file, name in FRAMES.items():
                content = getattr(tables, name).to_parquet(index=False)
                archive.writestr(zipfile.ZipInfo(file), content)
            archive.writestr(zipfile.ZipInfo("run.json"), json.dumps(tables.run))
        sync(draft)
    sync(folder)


def write_judgements(folder: Path, judgements: pa.Table) -> None:
    with replacing(folder / "judgements.parquet") as draft:
        pq.write_table(judgements, draft, use_dictionary=False)


def read_tables(folder: Path) -> MapTables:
    """With the log's edits."""
    return with_edits(*read_unedited(folder))


def read_unedited(folder: Path) -> tuple[MapTables, Log]:
    if not MAP_FOLDER.is_kind_of(folder):
        raise InputError(f"{folder} is not a folder that `argsift map` wrote.")
    refuse_newer(folder)
    log = stored_log(folder)
    try:
        tables = _read_unedited(folder)
        if log and "edits" in tables.run:
            raise ValueError(f"{UNEDITED} is missing")
    except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        advice = "Make it again."
        if log:
            advice = (
                f"To keep your edits, make it again in a new folder with --edits {folder / LOG}."
            )
        raise InputError(f"The map in {folder} is damaged. {advice} ({error})") from error
    return tables, log


def _read_unedited(folder: Path) -> MapTables:
    if not has_unedited(folder):
        run = json.loads((folder / "run.json").read_bytes())
        if run["format"] == 1:
            return from_format_1(folder, run, read_own_csv(folder / "skipped.csv", SKIPPED_COLUMNS))
        tables = _from_files(lambda file: (folder / file).read_bytes())
        # A review may have begun to write the folder meanwhile, which it does after the archive.
        if not has_unedited(folder):
            return tables
    with zipfile.ZipFile(folder / UNEDITED) as archive:
        return _from_files(archive.read)


def _from_files(read: Callable[[str], bytes]) -> MapTables:
    frames = {name: pd.read_parquet(io.BytesIO(read(file))) for file, name in FRAMES.items()}
    return MapTables(**frames, run=json.loads(read("run.json")))


def refuse_newer(folder: Path) -> None:
    if MAP_FOLDER.is_kind_of(folder):
        stored = json.loads((folder / "run.json").read_bytes()).get("format")
        if isinstance(stored, int) and stored > FORMAT:
            raise InputError(f"{folder} is from a newer argsift. Upgrade to use it.")


def has_unedited(folder: Path) -> bool:
    return (folder / UNEDITED).exists()


def stored_log(folder: Path) -> Log:
    return read_log(folder / LOG) if (folder / LOG).exists() else ()


def written_edits(folder: Path) -> object:
    """What the folder's tables and page say of the log, which may since have changed."""
    return json.loads((folder / "run.json").read_bytes()).get("edits")


def read_judgements(folder: Path) -> pa.Table:
    """They only save time, so a missing or damaged file means judging again."""
    try:
        return pq.read_table(folder / "judgements.parquet")
    except (OSError, ValueError):
        return NO_JUDGEMENTS
