"""Reading what an entry of `maps` names."""

from pathlib import Path

from argsift.mapping.options import MapOptions
from argsift.mapping.reading import Reading, read
from argsift.models.model import open_model
from argsift.models.protocol import Model
from stages.script import params


def read_entry(name: str) -> tuple[Reading, Model]:
    entry = params("maps")[name]
    model = open_model(Path(entry["model"]))
    return read([Path(entry["input"])], MapOptions(**entry["options"])), model
