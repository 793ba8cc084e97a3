"""A finished map."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Self

import pyarrow as pa

from argsift.edits.log import Log, joined, write_log
from argsift.edits.replay import as_unedited, with_edits
from argsift.maps import store
from argsift.maps.folder import LOG, MAP_FOLDER, locked
from argsift.maps.hand_edits import refuse_hand_edits
from argsift.maps.tables import MapTables


@dataclass(frozen=True)
class ArgumentMap(MapTables):
    """The tables of a map folder, as docs/map.md describes them, with a review's edits.

    sentences: one row per sentence read, with its stance and cluster.
    positions: one row per comment, with its position.
    clusters: one row per point.
    skipped: the rows and files that were not read, and why.
    run: the models, settings, counts and notes.
    """

    _judgements: pa.Table = field(repr=False)
    _unedited: MapTables = field(repr=False)
    _log: Log = field(repr=False)

    @classmethod
    def load(cls, folder: str | PathLike[str]) -> Self:
        """Open a map that this or an earlier release saved."""
        folder = Path(folder)
        unedited, log = store.read_unedited(folder)
        return cls._of(with_edits(unedited, log), store.read_judgements(folder), unedited, log)

    @classmethod
    def _of(cls, tables: MapTables, judgements: pa.Table, unedited: MapTables, log: Log) -> Self:
        return cls(**vars(tables._copy()), _judgements=judgements, _unedited=unedited, _log=log)

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the map folder. An earlier map there is replaced; anything else is refused.

        The counts and the page follow the tables, with any changes that you made to them.
        Edits from a review of the earlier map are kept, and applied to this one.
        """
        folder = Path(folder)
        tables, unedited = self._copy(), self._unedited
        before = with_edits(unedited, self._log)
        if not tables._equals(before):
            unedited = as_unedited(tables, before, self._log)
        with locked(folder):
            check_replaceable(folder)
            log = joined(self._log, store.stored_log(folder), folder)
            if unedited is not self._unedited or log != self._log:
                tables = with_edits(unedited, log)
            with MAP_FOLDER.replacing(folder) as draft:
                store.write_tables(draft, tables)
                store.write_judgements(draft, self._judgements)
                if log:
                    store.write_unedited(draft, unedited)
                    write_log(draft / LOG, log)


def check_replaceable(folder: Path) -> None:
    store.refuse_newer(folder)
    MAP_FOLDER.check_writable(folder)
    refuse_hand_edits(folder)
