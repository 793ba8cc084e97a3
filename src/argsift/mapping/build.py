"""From a collection to its map."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from argsift._version import __version__
from argsift.documents.collection import Collection
from argsift.documents.columns import first_spelling
from argsift.errors import InputError
from argsift.mapping.decision import without_unsure
from argsift.mapping.folder import FORMAT, KIND
from argsift.mapping.key_points import for_topic
from argsift.mapping.manifest import SHIPPED, Manifest, fingerprint
from argsift.mapping.options import MAX_TOPIC_CHARACTERS, MapOptions
from argsift.mapping.result import ArgumentMap
from argsift.mapping.wording import as_claim
from argsift.report.map_data import page_data
from argsift.stances import STANCES

if TYPE_CHECKING:
    from argsift.mapping.model import MapModel

MAX_TOPICS = 1_000
SENTENCE_COLUMNS = [
    *("source", "row", "id", "start", "end", "text", "topic"),
    *("stance", "confidence", "cluster", "group", "cut", "further_clusters"),
]


def build_map(
    collection: Collection,
    options: MapOptions,
    model_folder: Path,
    key_points: pd.DataFrame | None = None,
    progress: bool = False,
    model: "MapModel | None" = None,
) -> ArgumentMap:
    manifest = Manifest.read(model_folder)
    whole_rows = options.unit == "row"
    texts, sentences = collection.split(whole_rows)
    if options.topic is not None:
        sentences["topic"] = options.topic
    for column in ("topic", "group"):
        sentences[column] = first_spelling(sentences[column])
    topics = list(sentences["topic"].unique()) or [options.topic]  # A search may find nothing.
    check_topics(topics)
    if options.group_by and sentences["row"].isna().all():
        raise InputError("--group-by names a column, but the input holds only documents.")
    listed = {
        topic: None if key_points is None else for_topic(key_points, topic) for topic in topics
    }

    # The models take seconds to load, so every mistake above is named first.
    from argsift.mapping.model import MapModel
    from argsift.mapping.points import find_points

    model = model or MapModel(model_folder, manifest, progress)
    threshold = manifest.cluster_threshold if options.threshold is None else options.threshold
    parts, clusters, found, first_number = [], [], {}, 1
    for topic in topics:
        rows = sentences[sentences["topic"] == topic]
        classified = model.classify(topic, list(rows["text"])).set_index(rows.index)
        rows = rows.join(without_unsure(classified, manifest, options.min_confidence))
        found[topic] = points = find_points(topic, rows, model, threshold, listed[topic])
        level = points.levels[points.main]
        further = ["; ".join(str(first_number + at) for at in own) for own in points.further]
        rows["cluster"] = (level.membership + first_number).astype("Int64")
        rows["further_clusters"] = pd.Series(further, points.further.index, str).replace("", None)
        parts.append(rows)
        table = level.points.assign(
            share=(level.points["comments"] / rows["comment"].nunique()).round(4)
        )
        table.insert(0, "topic", topic)
        table.insert(0, "cluster", table.index + first_number)
        clusters.append(table)
        first_number += len(table)
    sentences, cluster_table = pd.concat(parts).sort_index(), pd.concat(clusters, ignore_index=True)
    skipped = pd.DataFrame(collection.skipped, columns=["source", "row", "reason"])

    run: dict[str, Any] = {
        "kind": KIND,
        "format": FORMAT,
        "argsift": __version__,
        "models": {
            "folder": "shipped" if model_folder == SHIPPED else str(model_folder),
            "fingerprint": fingerprint(model_folder),
            "classification": manifest.classification.model,
            "similarity": manifest.similarity.model,
            "max_tokens": manifest.classification.max_tokens,
        },
        "settings": options.model_dump()
        | {
            "threshold": threshold,
            "argument_threshold": manifest.argument_threshold,
            "key_points": None if key_points is None else list(key_points["text"]),
        },
        "topics": {topic: as_claim(topic)._asdict() for topic in topics},
        "counts": {
            "comments": sentences["comment"].nunique(),
            "sentences": len(sentences),
            **{stance: int((sentences["stance"] == stance).sum()) for stance in STANCES},
            "points": len(cluster_table),
            "in_points": int(sentences["cluster"].count()),
            "unsure": int(sentences["unsure"].sum()),
            "cut": int(sentences["cut"].sum()),
            "skipped": len(skipped),
        },
        "notes": collection.notes,
    }
    return ArgumentMap(
        sentences[SENTENCE_COLUMNS],
        cluster_table,
        skipped.astype({"row": "Int64"}),
        run,
        texts[["source", "row", "id", "text"]],
        page_data(sentences, found, collection.counted_as(whole_rows)),
    )


def check_topics(topics: list[str]) -> None:
    if len(topics) > MAX_TOPICS:
        raise InputError(f"There are {len(topics):,} topics; the limit is {MAX_TOPICS:,}.")
    for topic in topics:
        if len(topic) > MAX_TOPIC_CHARACTERS or not any(map(str.isalnum, topic)):
            raise InputError(
                f"The topic {topic[:60]!r} must be text of 1 to {MAX_TOPIC_CHARACTERS} characters."
            )
