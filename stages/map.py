"""Map a collection, as `argsift map` does, from what the models said of its shards."""

from pathlib import Path

import pyarrow.parquet as pq

from argsift.build import build_map
from argsift.errors import InputError
from argsift.grouping.frame_file import read_key_points
from argsift.map_folder.layout import FILES
from argsift.map_folder.stored_map import map_to_replace
from argsift.map_request import MapRequest
from argsift.models.judgements_cache import Judgements
from argsift.models.model import open_model
from argsift.storage.folders import LITTER, OFFICE_LOCKS, UNSAVED
from stages.map_entry import Map
from stages.script import entry, run


def main(name: str, shards: Path, out: Path) -> None:
    settings = entry(Map, f"maps.{name}")
    _refuse_other_files(out)
    earlier = map_to_replace(out)
    if earlier is not None and not earlier.log:
        # Unless someone has reviewed it, a map follows from the stage's deps alone.
        earlier = None

    key_points = read_key_points(settings.key_points) if settings.key_points else None
    request = MapRequest(settings.options, settings.read_plan(), settings.labels, key_points)
    reading = request.read([settings.input])
    files = [file for file in sorted(shards.glob("[0-9]*.parquet")) if file.stat().st_size]
    judgements = Judgements(open_model(settings.model), map(pq.read_table, files))
    result = build_map(reading, judgements, request.code_frame(reading), earlier, settings.edits)
    result.save(out)
    if edits := result.tables.run.edits:
        for edit in edits.not_applied:
            print(f"Not applied: {edit.description} ({edit.reason})")


def _refuse_other_files(folder: Path) -> None:
    names = {path.name for path in folder.glob("*")} - FILES - LITTER - {UNSAVED}
    if others := sorted(name for name in names if not name.startswith((".", *OFFICE_LOCKS))):
        raise InputError(
            f"{folder} holds files that are no part of the map: {', '.join(others)}. "
            "Move them elsewhere, and run again."
        )


if __name__ == "__main__":
    run(main)
