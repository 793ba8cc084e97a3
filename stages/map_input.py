"""Reading what an entry of `maps` names."""

from pathlib import Path

from argsift.documents.collection import Collection
from argsift.mapping.options import MapOptions
from stages.script import params


def read_entry(name: str) -> tuple[Collection, MapOptions, Path]:
    """The collection, its options and the model folder."""
    entry = params("maps")[name]
    options = MapOptions(**entry["options"])
    collection = Collection(options)
    collection.add_paths([Path(entry["input"])])
    return collection, options, Path(entry["model"])
