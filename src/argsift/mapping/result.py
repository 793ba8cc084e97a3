"""A finished map."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Self

import pyarrow as pa

from argsift.map_tables import MapTables
from argsift.mapping.folder import MAP_FOLDER
from argsift.mapping.store import read_judgements, read_tables, write_tables


@dataclass(frozen=True)
class ArgumentMap(MapTables):
    """The tables of a map folder, as docs/map.md describes them.

    sentences: one row per sentence read, with its stance and cluster.
    positions: one row per comment, with its position.
    clusters: one row per point.
    skipped: the rows and files that were not read, and why.
    run: the models, settings, counts and notes.
    """

    _judgements: pa.Table = field(repr=False)

    @classmethod
    def load(cls, folder: str | PathLike[str]) -> Self:
        """Open a map that this or an earlier release saved."""
        folder = Path(folder)
        return cls(**vars(read_tables(folder)), _judgements=read_judgements(folder))

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the map folder. An earlier map there is replaced; anything else is refused.

        The counts and the page follow the tables, with any changes that you made to them.
        """
        with MAP_FOLDER.replacing(Path(folder)) as draft:
            write_tables(draft, self._recounted(), self._judgements)
