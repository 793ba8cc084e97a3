"""A map as users' programs see it: data frames, and the run as a dictionary."""

from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import pandas as pd

from argsift.edits.replay import as_unedited
from argsift.maps.run import Run
from argsift.maps.tables import MapTables
from argsift.stored_map import StoredMap

FRAMES = ("sentences", "clusters", "skipped", "positions")


@dataclass(frozen=True)
class ArgumentMap:
    """The tables of a map folder, as docs/map.md describes them, with a review's edits.

    sentences: one row per sentence read, with its stance and cluster.
    positions: one row per comment, with its position.
    clusters: one row per point.
    skipped: the rows and files that were not read, and why.
    run: the models, settings, counts and notes.
    """

    sentences: pd.DataFrame = field(repr=False)
    clusters: pd.DataFrame
    skipped: pd.DataFrame = field(repr=False)
    run: dict[str, Any] = field(repr=False)
    positions: pd.DataFrame = field(repr=False)
    _stored: StoredMap = field(repr=False)

    @classmethod
    def load(cls, folder: str | PathLike[str]) -> Self:
        """Open a map that this or an earlier release saved."""
        return cls(**_fields(StoredMap.load(Path(folder))))

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the map folder. An earlier map there is replaced; anything else is refused.

        The counts and the page follow the tables, with any changes that you made to them.
        Edits from a review of the earlier map are kept, and applied to this one.
        """
        stored, tables = self._stored, tables_of(self)
        if not tables.equals(stored.tables):
            unedited = as_unedited(tables, stored.tables, stored.log)
            stored = StoredMap.replayed(unedited, stored.log, stored.judgements)
        stored.save(Path(folder))


def public_map(stored: StoredMap) -> ArgumentMap:
    return ArgumentMap(**_fields(stored))


def tables_of(argument_map: ArgumentMap) -> MapTables:
    """Return its tables, with any changes that the user made to them."""
    frames = {name: getattr(argument_map, name).copy(deep=False) for name in FRAMES}
    return replace(argument_map._stored.tables, **frames, run=Run.model_validate(argument_map.run))


def _fields(stored: StoredMap) -> dict[str, Any]:
    """Copy the frames, so that a user's change to them does not reach `stored`."""
    frames = {name: getattr(stored.tables, name).copy(deep=False) for name in FRAMES}
    return frames | {"run": stored.tables.run.as_dict(), "_stored": stored}
