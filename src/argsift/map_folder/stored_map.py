"""All that a map folder holds: opening it, saving it, and taking it over for a rerun."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pyarrow as pa

from argsift.edits.edited import edited_tables
from argsift.edits.log import ERASE, REGROUP, Log, joined, read_log, write_log
from argsift.edits.replay import replayed, with_edits
from argsift.errors import Conflict, InputError
from argsift.map_folder import table_files
from argsift.map_folder.guards import refuse_hand_edits, refuse_newer
from argsift.map_folder.layout import LOG, MAP_FOLDER, UNEDITED, has_unedited, locked
from argsift.map_folder.migrations.old_maps import is_old, upgraded
from argsift.maps.tables import MapTables
from argsift.outputs.page import render_map
from argsift.storage.files import write_text


@dataclass(frozen=True)
class StoredMap:
    """`tables` are always the `log` applied to the `unedited` ones."""

    tables: MapTables
    unedited: MapTables
    log: Log
    judgements: pa.Table

    @classmethod
    def replayed(cls, unedited: MapTables, log: Log, judgements: pa.Table) -> Self:
        return cls(with_edits(unedited, log), unedited, log, judgements)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls.replayed(*read_unedited(folder), table_files.read_judgements(folder))

    def save(self, folder: Path, force: bool = False) -> None:
        """Replace the map in `folder`. Edits from a review of that map are applied to this one."""
        with locked(folder):
            _check_replaceable(folder, force)
            log = joined(self.log, _log_to_keep(folder), folder)
            if any(entry["action"] in (ERASE, REGROUP) for entry in log[len(self.log) :]):
                raise Conflict(f"{folder} has changed since this map was loaded. Load it again.")
            stored = self if log == self.log else self.replayed(self.unedited, log, self.judgements)
            stored.write(folder)

    def write(self, folder: Path) -> None:
        """Replace every file of a folder whose lock the caller holds."""
        with MAP_FOLDER.replacing(folder) as draft:
            _write_tables_and_page(draft, self.tables)
            table_files.write_judgements(draft, self.judgements)
            if self.log:
                table_files.write_unedited(draft, self.unedited)
                write_log(draft / LOG, self.log)


def read_unedited(folder: Path) -> tuple[MapTables, Log]:
    if not MAP_FOLDER.is_kind_of(folder):
        raise InputError(f"{folder} is not a folder that `argsift map` wrote.")
    refuse_newer(folder)
    stored_log = log = _stored_log(folder)
    try:
        if is_old(folder):
            tables, log = upgraded(folder, stored_log)
        else:
            tables = table_files.from_unedited_files(folder, table_files.from_files)
        if stored_log and tables.run.edits is not None:
            raise ValueError(f"{UNEDITED} is missing")
        if not log and has_unedited(folder):
            # Its log was deleted, and with it any points that a rerun put quotes in.
            tables = edited_tables(replayed(tables, log))
        return tables, log
    except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        advice = "Make it again."
        if stored_log:
            advice = (
                f"To keep your edits, make it again in a new folder with --edits {folder / LOG}."
            )
        raise InputError(f"The map in {folder} is damaged. {advice} ({error})") from error


def map_to_replace(folder: Path, force: bool = False) -> StoredMap | None:
    """Open the map that a rerun replaces. A damaged one can be replaced, unless it has edits."""
    with locked(folder):
        _check_replaceable(folder, force)
        return _load_unless_expendable(folder)


def map_beside(log: Path) -> StoredMap | None:
    """Open the map that a log of edits belongs to, unless it is missing or damaged."""
    if log.name == LOG:
        with suppress(InputError):
            return StoredMap.load(log.parent)
    return None


@contextmanager
def run_into(folder: Path | None, force: bool) -> Iterator[StoredMap | None]:
    """Keep other runs out of a map's folder, and yield the map that this run replaces."""
    if folder is None:
        yield None
        return
    refuse_newer(folder)
    with MAP_FOLDER.reserved(folder):
        yield map_to_replace(folder, force)


def update_in_place(folder: Path, tables: MapTables) -> None:
    """Write a review's tables and page, leaving its log where it is. A crash loses nothing."""
    with MAP_FOLDER.updating(folder) as draft:
        _write_tables_and_page(draft, tables)
        refuse_hand_edits(folder)


def _write_tables_and_page(folder: Path, tables: MapTables) -> None:
    write_text(folder / "report.html", render_map(tables))
    table_files.write_tables(folder, tables)


def _check_replaceable(folder: Path, force: bool) -> None:
    refuse_newer(folder)
    MAP_FOLDER.check_writable(folder)
    if not force:
        refuse_hand_edits(folder)


def _load_unless_expendable(folder: Path) -> StoredMap | None:
    if not MAP_FOLDER.is_kind_of(folder):
        return None
    has_edits = bool(_stored_log(folder))
    try:
        return StoredMap.load(folder)
    except InputError:
        if has_edits:
            raise
        return None


def _log_to_keep(folder: Path) -> Log:
    if not is_old(folder):
        return _stored_log(folder)
    earlier = _load_unless_expendable(folder)
    return earlier.log if earlier else ()


def _stored_log(folder: Path) -> Log:
    return read_log(folder / LOG) if (folder / LOG).exists() else ()
