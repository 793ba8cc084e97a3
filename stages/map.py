"""Map a collection, as `argsift map` does, from what the models said of its shards."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.mapping.build import build_map
from argsift.mapping.manifest import Manifest
from argsift.mapping.model import MapModel
from stages.map_input import read_entry
from stages.script import run


class ScoredShards(MapModel):
    """Looks its answers up, and loads no network."""

    def __init__(self, folder: Path, shards: Path) -> None:
        super().__init__(folder, Manifest.read(folder))
        files = [file for file in sorted(shards.glob("[0-9]*.parquet")) if file.stat().st_size]
        rows = pd.concat(map(pd.read_parquet, files)).drop_duplicates(["topic", "text"])
        self._scored = dict(iter(rows.set_index("text").groupby("topic")))

    def classify(self, topic: str, texts: Sequence[str]) -> pd.DataFrame:
        rows = self._scored[topic].loc[list(texts)]
        return rows.drop(columns=["topic", "vector"]).reset_index(drop=True)

    def vectors(self, topic: str, texts: Sequence[str]) -> np.ndarray:
        return np.stack(list(self._scored[topic].loc[list(texts), "vector"]))


def main(name: str, shards: Path, out: Path) -> None:
    collection, options, folder = read_entry(name)
    build_map(collection, options, folder, model=ScoredShards(folder, shards)).save(out)


if __name__ == "__main__":
    run(main)
