"""Writing a map's tables to its folder, and reading them from one of any format."""

import io
import json
import zipfile
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from argsift.errors import InputError
from argsift.maps.folder import CHECKSUMS, COUNT_FILES, MAP_FOLDER, UNEDITED
from argsift.maps.hand_edits import checksums_of
from argsift.maps.migrations.format_1 import from_format_1
from argsift.maps.migrations.format_2 import from_format_2
from argsift.maps.run import FORMAT, Run
from argsift.maps.tables import MapTables
from argsift.models.judgements_cache import NO_JUDGEMENTS
from argsift.storage.files import replacing, write_json
from argsift.storage.safe_csv import write_csv

WITH_CSV = ("sentences", "positions", "clusters", "skipped")
TABLES = (*WITH_CSV, "texts", "cells", "respondents", "closed_answers")


def write_tables(folder: Path, tables: MapTables) -> None:
    for name in TABLES:
        with replacing(folder / f"{name}.parquet") as draft:
            getattr(tables, name).to_parquet(draft, index=False)
    for name in WITH_CSV:
        write_csv(folder / f"{name}.csv", getattr(tables, name))
    for file, name in COUNT_FILES.items():
        write_csv(folder / file, getattr(tables.counts, name))
    write_json(folder / CHECKSUMS, checksums_of(folder))
    write_json(folder / "run.json", tables.run.as_dict())


def write_unedited(folder: Path, tables: MapTables) -> None:
    """Keep the tables as one file, so that they are replaced whole or not at all."""
    with replacing(folder / UNEDITED) as draft, zipfile.ZipFile(draft, "w") as archive:
        # A `ZipInfo` has a fixed date, so the same tables give the same bytes.
        for name in TABLES:
            content = getattr(tables, name).to_parquet(index=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.parquet"), content)
        archive.writestr(zipfile.ZipInfo("run.json"), json.dumps(tables.run.as_dict()))


def write_judgements(folder: Path, judgements: pa.Table) -> None:
    with replacing(folder / "judgements.parquet") as draft:
        pq.write_table(judgements, draft, use_dictionary=False)


def read_unedited(folder: Path) -> MapTables:
    """Read the tables as the models made them."""
    if not has_unedited(folder):
        if _stored_run(folder)["format"] == 1:
            return from_format_1(folder, _stored_run(folder))
        tables = _from_files(lambda file: (folder / file).read_bytes())
        # A review may have begun to write the folder meanwhile, which it does after the archive.
        if not has_unedited(folder):
            return tables
    with zipfile.ZipFile(folder / UNEDITED) as archive:
        return _from_files(archive.read)


def read_judgements(folder: Path) -> pa.Table:
    """Read the models' answers. They only save time, so a damaged file means judging again."""
    try:
        return pq.read_table(folder / "judgements.parquet")
    except (OSError, ValueError):
        return NO_JUDGEMENTS


def refuse_newer(folder: Path) -> None:
    if MAP_FOLDER.is_kind_of(folder):
        stored = _stored_run(folder).get("format")
        if isinstance(stored, int) and stored > FORMAT:
            raise InputError(f"{folder} is from a newer argsift. Upgrade to use it.")


def has_unedited(folder: Path) -> bool:
    return (folder / UNEDITED).exists()


def shows_edits_of(folder: Path, run: Run) -> bool:
    """Tell whether the folder's tables and page are up to date with this run's edits."""
    return bool(_stored_run(folder).get("edits") == run.as_dict().get("edits"))


def _stored_run(folder: Path) -> dict:
    return json.loads((folder / "run.json").read_bytes())


def _from_files(read: Callable[[str], bytes]) -> MapTables:
    stored = json.loads(read("run.json"))

    def table(name: str) -> pd.DataFrame:
        return pd.read_parquet(io.BytesIO(read(f"{name}.parquet")))

    if stored["format"] == 2:
        return from_format_2(table, stored)
    return MapTables(**{name: table(name) for name in TABLES}, run=Run.model_validate(stored))
