"""Deal a collection's sentences into shards, each of which is a job for the models."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.models.model import open_model
from argsift.storage.files import write_json
from argsift.surveys.reading import Reading, read
from stages.map_entry import Map
from stages.script import entry, run

SHARDS = 8
LARGE = 5_000  # sentences; fewer are not worth loading the models several times
BLOCK = 1_000  # rows of a table that stay together


def shard_numbers(sentences: pd.DataFrame) -> list[int]:
    """By file name and block of rows, so that new files and rows move nothing else."""
    if len(sentences) < LARGE:
        return [0] * len(sentences)
    blocks = (sentences["row"].fillna(1) - 1) // BLOCK
    return [
        (hashlib.sha256(source.encode()).digest()[0] + block) % SHARDS
        for source, block in zip(sentences["source"], blocks, strict=True)
    ]


def main(name: str, out: Path) -> None:
    settings = entry(Map, f"maps.{name}")
    model = open_model(settings.model)
    reading = read([settings.input], settings.options, settings.labels, settings.read_plan())
    reading = reading.for_languages(model.manifest.languages)
    shards = shard_numbers(reading.sentences)
    # DVC cannot name the model among a shard's deps, so the fingerprint stands in for it.
    header = {"format": 2, "model": str(model.folder), "fingerprint": model.fingerprint}
    header["fast"] = settings.options.fast
    for number in range(SHARDS):
        sentences = reading.sentences[np.equal(shards, number)]
        topics = [_topic(reading, str(topic), rows) for topic, rows in sentences.groupby("topic")]
        write_json(out / f"{number}.json", header | {"topics": topics} if topics else {})


def _topic(reading: Reading, topic: str, sentences: pd.DataFrame) -> dict[str, object]:
    """Comments are numbered anew, so that rows elsewhere do not change the shard."""
    numbers, kept = pd.factorize(sentences["comment"])
    comments = reading.comments.loc[kept].assign(comment=range(len(kept)), person=range(len(kept)))
    return {
        "question": reading.questions[topic]._asdict(),
        "comments": json.loads(comments.to_json(orient="records")),
        "sentences": json.loads(sentences.assign(comment=numbers).to_json(orient="records")),
    }


if __name__ == "__main__":
    run(main)
