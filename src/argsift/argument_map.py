"""A map as users' programs see it: data frames, and the run as a dictionary."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Self

import pandas as pd

from argsift.edits.changed_frames import log_with_changes, refusal
from argsift.map_folder.stored_map import StoredMap
from argsift.maps.tables import MapTables

FRAMES = ("sentences", "clusters", "skipped", "positions")


@dataclass(frozen=True)
class ArgumentMap:
    """The tables of a map folder, as docs/map.md describes them, with a review's edits.

    sentences: one row per sentence read, with its stance and cluster.
    positions: one row per comment, with its position.
    clusters: one row per point.
    skipped: the rows and files that were not read, and why.
    run: the models, settings, counts and notes.
    closed: one row per answer to a closed question.
    """

    sentences: pd.DataFrame = field(repr=False)
    clusters: pd.DataFrame
    skipped: pd.DataFrame = field(repr=False)
    run: dict[str, Any] = field(repr=False)
    positions: pd.DataFrame = field(repr=False)
    _stored: StoredMap = field(repr=False)
    _saved: dict[str, Any] = field(repr=False)  # the frames and the run, as `_stored` has them

    @property
    def closed(self) -> pd.DataFrame:
        return self._stored.tables.closed.copy(deep=False)

    @classmethod
    def load(cls, folder: str | PathLike[str]) -> Self:
        """Open a map that this or an earlier release saved."""
        return cls(**_fields(StoredMap.load(Path(folder))))

    def save(self, folder: str | PathLike[str], *, force: bool = False) -> None:
        """Write the map folder. An earlier map there is replaced; anything else is refused.

        Changes that you made to the data frames are saved as edits, and those that no edit can
        make are refused. Edits from a review of the earlier map are kept, and applied to this one.
        `force` also replaces CSV files of that map that were changed by hand.
        """
        stored = _with_changes(self)
        stored.save(Path(folder), force)
        # The next save adds only what has changed since this one.
        object.__setattr__(self, "_stored", stored)
        object.__setattr__(self, "_saved", self._saved | _frames(self))


def public_map(stored: StoredMap) -> ArgumentMap:
    return ArgumentMap(**_fields(stored))


def tables_of(argument_map: ArgumentMap) -> MapTables:
    """Return its tables, with any changes that the user made to them."""
    return _with_changes(argument_map).tables


def _with_changes(argument_map: ArgumentMap) -> StoredMap:
    stored, saved = argument_map._stored, dict(argument_map._saved)
    if argument_map.run != saved.pop("run"):
        raise refusal("`run` has changed")
    log = log_with_changes(stored.unedited, stored.log, saved, _frames(argument_map))
    return (
        stored if log == stored.log else StoredMap.replayed(stored.unedited, log, stored.judgements)
    )


def _fields(stored: StoredMap) -> dict[str, Any]:
    def public() -> dict[str, Any]:
        return _frames(stored.tables) | {"run": stored.tables.run.as_dict()}

    return public() | {"_stored": stored, "_saved": public()}


def _frames(source: MapTables | ArgumentMap) -> dict[str, pd.DataFrame]:
    """Copy the frames, so that a user's change to them reaches nothing else."""
    return {name: getattr(source, name).copy(deep=False) for name in FRAMES}
