"""Map a collection, as `argsift map` does, from what the models said of its shards."""

from pathlib import Path

import pyarrow.parquet as pq

from argsift.mapping.build import build_map
from argsift.mapping.judgements import Judgements
from stages.map_input import read_entry
from stages.script import run


def main(name: str, shards: Path, out: Path) -> None:
    reading, model = read_entry(name)
    files = [file for file in sorted(shards.glob("[0-9]*.parquet")) if file.stat().st_size]
    build_map(reading, Judgements(model, map(pq.read_table, files))).save(out)


if __name__ == "__main__":
    run(main)
