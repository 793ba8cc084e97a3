"""From a reading to its map: judge, group, and count."""

from typing import Any

import pandas as pd

from argsift._version import __version__
from argsift.map_tables import CLUSTER_COLUMNS, POSITION_COLUMNS, SENTENCE_COLUMNS, shaped
from argsift.mapping.campaigns import find_campaigns
from argsift.mapping.folder import FORMAT, MAP_FOLDER
from argsift.mapping.grouping import group
from argsift.mapping.judgements import Judgements
from argsift.mapping.judging import judge
from argsift.mapping.key_points import for_topic
from argsift.mapping.reading import Reading
from argsift.mapping.result import ArgumentMap
from argsift.models.manifest import SHIPPED
from argsift.models.protocol import Model


def build_map(
    reading: Reading,
    model: Judgements,
    key_points: pd.DataFrame | None = None,
    earlier: ArgumentMap | None = None,
) -> ArgumentMap:
    """`earlier` is the map that this one replaces."""
    options = reading.options
    if key_points is not None:
        # The models take seconds to load, so a mistake here is named first.
        for topic in reading.questions:
            for_topic(key_points, topic)

    campaigns = find_campaigns(reading.comments, reading.sentences)
    comments = reading.comments.assign(campaign=campaigns.campaign)
    sentences = reading.sentences.assign(form_text=campaigns.form_text)
    judged = {
        topic: judge(
            question,
            comments[comments["topic"] == topic],
            sentences[sentences["topic"] == topic],
            model,
            options.min_confidence,
            whole_comments=reading.search is None,
        )
        for topic, question in reading.questions.items()
    }
    comments = pd.concat([one.comments for one in judged.values()]).sort_index()
    comments["model_position"] = comments["position"].where(comments["decided_by"] == "model")
    sentences = pd.concat([one.sentences for one in judged.values()]).sort_index()
    grouped = group(reading.questions, sentences, model, options.threshold, key_points, earlier)

    # `flipped` is for programs written when a rule could turn a topic into its opposite.
    topics = {
        topic: question._asdict() | {"flipped": False} | judged[topic].facts | grouped.facts[topic]
        for topic, question in reading.questions.items()
    }
    return ArgumentMap(
        sentences=shaped(grouped.sentences, SENTENCE_COLUMNS),
        clusters=shaped(grouped.clusters, CLUSTER_COLUMNS),
        skipped=reading.skipped,
        run=_run(reading, model, key_points, topics),
        positions=shaped(comments, POSITION_COLUMNS),
        _texts=reading.texts,
        _cells=reading.cells,
        _judgements=model.table(),
    )._recounted()


def _run(
    reading: Reading,
    model: Model,
    key_points: pd.DataFrame | None,
    topics: dict[str, dict[str, Any]],
) -> dict[str, Any]:
    manifest = model.manifest
    run = {
        "kind": MAP_FOLDER.kind,
        "format": FORMAT,
        "argsift": __version__,
        "models": {
            "folder": "shipped" if model.folder == SHIPPED else str(model.folder),
            "fingerprint": model.fingerprint,
            "classification": manifest.classification.model,
            "similarity": manifest.similarity.model,
            "max_tokens": manifest.classification.max_tokens,
        },
        "options": reading.options.model_dump(exclude_defaults=True),
        "settings": reading.options.model_dump()
        | {
            "threshold": next(iter(topics.values()))["threshold"],
            "argument_threshold": manifest.argument_threshold,
            "key_points": None if key_points is None else list(key_points["text"]),
        },
        "code_frame": None if key_points is None else key_points.to_dict("records"),
        "topics": topics,
        "noun": reading.noun,
        "groups": reading.groups,
        "notes": reading.notes,
    }
    if reading.search is not None:
        run["search"] = reading.search
    return run
