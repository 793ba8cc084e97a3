"""Classify one shard's sentences, and embed those that are arguments."""

import json
from pathlib import Path
from typing import Any

from argsift.files import write_text
from argsift.stances import NONE
from stages.script import run


def score(shard: dict[str, Any], out: Path) -> None:
    import pandas as pd

    from argsift.mapping.manifest import Manifest
    from argsift.mapping.model import MapModel
    from argsift.tables import write_table

    folder = Path(shard["model"])
    model = MapModel(folder, Manifest.read(folder), progress=True)
    parts = []
    for topic, texts in shard["texts"].items():
        rows = model.classify(topic, texts).assign(topic=topic, text=texts)
        arguments = rows[rows["stance"] != NONE]
        vectors = list(model.vectors(topic, list(arguments["text"]))) if len(arguments) else []
        parts.append(rows.assign(vector=pd.Series(vectors, arguments.index, dtype=object)))
    write_table(out, pd.concat(parts))


def main(sentences: Path, out: Path) -> None:
    if shard := json.loads(sentences.read_bytes()):
        score(shard, out)
    else:
        # A small collection leaves most shards empty. They load no library.
        write_text(out, "")


if __name__ == "__main__":
    run(main)
