"""Map a collection, as `argsift map` does."""

from pathlib import Path

from argsift.documents.collection import Collection
from argsift.mapping.build import build_map
from argsift.mapping.options import MapOptions
from stages.script import params, run


def main(name: str, out: Path) -> None:
    entry = params("maps")[name]
    options = MapOptions(**entry["options"])
    collection = Collection(options)
    collection.add_paths([Path(entry["input"])])
    build_map(collection, options, Path(entry["model"]), progress=True).save(out)


if __name__ == "__main__":
    run(main)
