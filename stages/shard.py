"""Deal a collection's sentences into shards, each of which is a job for the models."""

import hashlib
from pathlib import Path

import pandas as pd

from argsift.documents.columns import first_spelling
from argsift.files import write_json
from argsift.mapping.build import check_topics
from argsift.mapping.manifest import Manifest, fingerprint
from stages.map_input import read_entry
from stages.script import run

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
    collection, options, model = read_entry(name)
    Manifest.read(model)
    _, sentences = collection.split(options.unit == "row")
    if options.topic is not None:
        sentences["topic"] = options.topic
    sentences = sentences.assign(
        topic=first_spelling(sentences["topic"]), shard=shard_numbers(sentences)
    )
    check_topics(list(sentences["topic"].unique()))
    # DVC cannot name the model among a shard's deps, so the fingerprint stands in for it.
    header = {"format": 1, "model": str(model), "fingerprint": fingerprint(model)}
    for number in range(SHARDS):
        by_topic = sentences[sentences["shard"] == number].groupby("topic")["text"]
        texts = {topic: sorted(set(texts)) for topic, texts in by_topic}
        write_json(out / f"{number}.json", header | {"texts": texts} if texts else {})


if __name__ == "__main__":
    run(main)
