"""Writing a map's tables to its folder, and reading them from one of any format."""

import json
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from argsift.documents.spreadsheet import write_csv
from argsift.errors import InputError
from argsift.files import write_json, write_text
from argsift.map_tables import SKIPPED_COLUMNS, MapTables
from argsift.mapping.folder import FORMAT, MAP_FOLDER
from argsift.mapping.judgements import NO_JUDGEMENTS
from argsift.mapping.migration import from_format_1, read_own_csv
from argsift.outputs.page import render_map
from argsift.tables import write_table


def write_tables(folder: Path, tables: MapTables, judgements: pa.Table) -> None:
    for name in ("sentences", "positions", "clusters"):
        write_table(folder / f"{name}.parquet", getattr(tables, name))
        write_csv(folder / f"{name}.csv", getattr(tables, name))
    write_table(folder / "texts.parquet", tables._texts)
    write_table(folder / "cells.parquet", tables._cells)
    pq.write_table(judgements, folder / "judgements.parquet", use_dictionary=False)
    write_csv(folder / "skipped.csv", tables.skipped)
    write_text(folder / "report.html", render_map(tables))
    write_json(folder / "run.json", tables.run)


def read_tables(folder: Path) -> MapTables:
    if not MAP_FOLDER.is_kind_of(folder):
        raise InputError(f"{folder} is not a folder that `argsift map` wrote.")
    run = json.loads((folder / "run.json").read_bytes())
    try:
        if run["format"] > FORMAT:
            raise InputError(f"{folder} is from a newer argsift. Upgrade to use it.")
        skipped = read_own_csv(folder / "skipped.csv", SKIPPED_COLUMNS)
        if run["format"] == 1:
            return from_format_1(folder, run, skipped)
        sentences, clusters, positions, texts, cells = (
            pd.read_parquet(folder / f"{name}.parquet")
            for name in ("sentences", "clusters", "positions", "texts", "cells")
        )
    except InputError:
        raise
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"The map in {folder} is damaged. Make it again. ({error})") from error
    return MapTables(sentences, clusters, skipped, run, positions, texts, cells)


def read_judgements(folder: Path) -> pa.Table:
    """They only save time, so a missing or damaged file means judging again."""
    try:
        return pq.read_table(folder / "judgements.parquet")
    except (OSError, ValueError):
        return NO_JUDGEMENTS
