"""Writing a map's tables to its folder, and reading them."""

import io
import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from argsift.map_folder.layout import (
    CHECKSUMS,
    COUNT_FILES,
    CSV_FILES,
    TABLES,
    UNEDITED,
    WITH_CSV,
    has_unedited,
)
from argsift.maps.run import Run
from argsift.maps.tables import MapTables
from argsift.models.judgements_cache import NO_JUDGEMENTS
from argsift.storage.files import replacing, text_checksum, write_json
from argsift.storage.safe_csv import write_csv

ReadFile = Callable[[str], bytes]  # by its name, from the folder or from the archive
Parsed = TypeVar("Parsed")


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


def read_table(read: ReadFile, name: str) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(read(f"{name}.parquet")))


def from_files(read: ReadFile) -> MapTables:
    run = Run.model_validate(json.loads(read("run.json")))
    return MapTables(**{name: read_table(read, name) for name in TABLES}, run=run)


def from_unedited_files(folder: Path, parse: Callable[[ReadFile], Parsed]) -> Parsed:
    """Parse the files that the models made, which move into the archive at the first edit."""
    if not has_unedited(folder):
        parsed = parse(lambda file: (folder / file).read_bytes())
        # A review may have begun to write the folder meanwhile, which it does after the archive.
        if not has_unedited(folder):
            return parsed
    with zipfile.ZipFile(folder / UNEDITED) as archive:
        return parse(archive.read)


def read_judgements(folder: Path) -> pa.Table:
    """Read the models' answers. They only save time, so a damaged file means judging again."""
    try:
        return pq.read_table(folder / "judgements.parquet")
    except (OSError, ValueError):
        return NO_JUDGEMENTS


def checksums_of(folder: Path) -> dict[str, list[str]]:
    """Give them by CSV file. Each is a list, since an earlier release could leave two."""
    return {name: [text_checksum(folder / name)] for name in CSV_FILES if (folder / name).exists()}
