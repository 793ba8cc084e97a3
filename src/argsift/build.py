"""From a reading to its map: judge, group, apply the edits, and count."""

from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from argsift._version import __version__
from argsift.argument_map import ArgumentMap
from argsift.edits.labels import labels_in
from argsift.edits.log import Log, joined, read_log, stacks
from argsift.edits.replay import FROM_PYTHON, LEARNED, last_learning, with_edits
from argsift.edits.state import Comments
from argsift.grouping.campaigns import find_campaigns
from argsift.grouping.frame_file import for_topic
from argsift.grouping.group import group
from argsift.judging.judge import Judged, judge
from argsift.maps.folder import FORMAT, MAP_FOLDER
from argsift.maps.tables import (
    CLUSTER_COLUMNS,
    POSITION_COLUMNS,
    SENTENCE_COLUMNS,
    MapTables,
    shaped,
)
from argsift.models.judgements_cache import Judgements
from argsift.models.manifest import SHIPPED
from argsift.models.protocol import Model
from argsift.surveys.options import MapOptions
from argsift.surveys.questions import Question
from argsift.surveys.reading import Reading


class Analysis(NamedTuple):
    sentences: pd.DataFrame
    positions: pd.DataFrame
    clusters: pd.DataFrame
    run: dict[str, Any]  # its part of run.json


def build_map(
    reading: Reading,
    model: Judgements,
    key_points: pd.DataFrame | None = None,
    earlier: ArgumentMap | None = None,
    edits: Path | None = None,
) -> ArgumentMap:
    """`earlier` is the map that this one replaces. Its edits are applied, or the log `edits`."""
    # The models take seconds to load, so mistakes are named first.
    log = () if earlier is None else earlier._log
    if edits is not None:
        log = joined(read_log(edits), log, "The folder of --out")
    if key_points is not None:
        for topic in reading.questions:
            for_topic(key_points, topic)

    campaigns = find_campaigns(reading.comments, reading.sentences)
    analysis = analyse(
        questions=reading.questions,
        comments=reading.comments.assign(campaign=campaigns.campaign),
        sentences=reading.sentences.assign(form_text=campaigns.form_text),
        model=model,
        options=reading.options,
        key_points=key_points,
        earlier=None if earlier is None else earlier._unedited,
        log=log,
        whole_comments=reading.search is None,
    )
    run = _run(reading, model, key_points, analysis.run["topics"]) | analysis.run
    if earlier is not None and FROM_PYTHON in earlier.run:
        run["notes"] = [*run["notes"], "Changes made in Python to the earlier map are not kept."]
    unedited = MapTables(
        sentences=analysis.sentences,
        clusters=analysis.clusters,
        skipped=reading.skipped,
        run=run,
        positions=analysis.positions,
        _texts=reading.texts,
        _cells=reading.cells,
    )._recounted()
    return ArgumentMap._of(with_edits(unedited, log), model.table(), unedited, log)


def analyse(
    *,
    questions: dict[str, Question],
    comments: pd.DataFrame,
    sentences: pd.DataFrame,
    model: Model,
    options: MapOptions,
    key_points: pd.DataFrame | None,
    earlier: MapTables | None,
    log: Log,
    whole_comments: bool,
) -> Analysis:
    """Judge and group, with the labels that the log held when a review last learned."""

    def judged_with(topic: str, labels: pd.Series) -> Judged:
        return judge(
            questions[topic],
            comments[comments["topic"] == topic].assign(label=labels),
            sentences[sentences["topic"] == topic],
            model,
            options.min_confidence,
            whole_comments=whole_comments,
        )

    judged = {topic: judged_with(topic, comments["label"]) for topic in questions}
    first = pd.concat([one.comments for one in judged.values()]).sort_index()
    first["model_position"] = first["position"].where(first["decided_by"] == "model")

    run: dict[str, Any] = {}
    in_force = stacks(log).in_force
    if revision := last_learning(in_force):
        earlier_entries = [entry for entry in in_force if entry["revision"] < revision]
        taught = labels_in(earlier_entries, Comments(first, questions))
        labels = comments["comment"].map(taught).astype("str")
        sided = [topic for topic, question in questions.items() if question.sides]
        labels = labels.where(comments["topic"].isin(sided))
        for topic in comments.loc[labels.notna(), "topic"].unique():
            judged[topic] = judged_with(topic, labels.fillna(comments["label"]))
        run[LEARNED] = {"revision": revision, "labels": int(labels.count())}

    positions = pd.concat([one.comments for one in judged.values()]).sort_index()
    # `label` stays as it was read, so that the map can learn again, or unlearn.
    positions = positions.assign(label=first["label"], model_position=first["model_position"])
    rows = pd.concat([one.sentences for one in judged.values()]).sort_index()
    grouped = group(questions, rows, model, options.threshold, key_points, _reserving(earlier, log))
    # `flipped` is for programs written when a rule could turn a topic into its opposite.
    run["topics"] = {
        topic: question._asdict() | {"flipped": False} | judged[topic].facts | grouped.facts[topic]
        for topic, question in questions.items()
    }
    return Analysis(
        sentences=shaped(grouped.sentences, SENTENCE_COLUMNS),
        positions=shaped(positions, POSITION_COLUMNS),
        clusters=shaped(grouped.clusters, CLUSTER_COLUMNS),
        run=run,
    )


def _reserving(earlier: MapTables | None, log: Log) -> MapTables | None:
    """So that no new point of the model's takes the number of one that a person made."""
    numbers = [entry["number"] for entry in log if isinstance(entry.get("number"), int)]
    if earlier is None or not numbers:
        return earlier
    earlier = earlier._copy()
    for facts in earlier.run["topics"].values():
        facts["highest_cluster"] = max(facts.get("highest_cluster", 0), *numbers)
    return earlier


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
            "restriction": " ".join(manifest.restrictions) or None,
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
        "row_offsets": reading.row_offsets,
        "notes": reading.notes,
    }
    if reading.search is not None:
        run["search"] = reading.search
    return run
