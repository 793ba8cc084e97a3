"""A finished map."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from argsift.documents.spreadsheet import write_csv
from argsift.files import write_json, write_text
from argsift.mapping.folder import replacing_folder
from argsift.report.map_page import render_map
from argsift.tables import write_table


@dataclass(frozen=True)
class ArgumentMap:
    """The tables of a map folder, as docs/map.md describes them.

    sentences: a row for every sentence read, with its stance and cluster.
    clusters: a row a point.
    skipped: the rows and files that were not read, and why.
    run: the models, settings, counts and notes.
    """

    sentences: pd.DataFrame = field(repr=False)
    clusters: pd.DataFrame
    skipped: pd.DataFrame = field(repr=False)
    run: dict[str, Any] = field(repr=False)
    _texts: pd.DataFrame = field(repr=False)
    _page: dict[str, Any] = field(repr=False)

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the map folder. An earlier map there is replaced; anything else is refused."""
        with replacing_folder(Path(folder)) as draft:
            write_table(draft / "sentences.parquet", self.sentences)
            write_table(draft / "texts.parquet", self._texts)
            write_csv(draft / "sentences.csv", self.sentences)
            write_csv(draft / "clusters.csv", self.clusters)
            write_csv(draft / "skipped.csv", self.skipped)
            write_text(draft / "report.html", render_map(self._page, self.run, self.skipped))
            write_json(draft / "run.json", self.run)
