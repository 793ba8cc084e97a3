"""From a reading to its map: judge, group, apply the edits, and count."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from argsift.edits.labels import labels_in
from argsift.edits.log import Log, joined, read_log, stacks
from argsift.edits.replay import last_learning
from argsift.edits.state import Comments
from argsift.grouping.campaigns import find_campaigns
from argsift.grouping.frame_file import check_topics
from argsift.grouping.group import group, settled_positions
from argsift.grouping.numbering import Numbering
from argsift.judging.judge import Judged, judge
from argsift.maps.run import Learned, ModelsUsed, QuestionRun, Run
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
from argsift.stored_map import StoredMap
from argsift.surveys.questions import Question
from argsift.surveys.reading import Reading


class Analysis(NamedTuple):
    sentences: pd.DataFrame
    positions: pd.DataFrame
    clusters: pd.DataFrame
    run: Run


def build_map(
    reading: Reading,
    model: Judgements,
    key_points: pd.DataFrame | None = None,
    earlier: StoredMap | None = None,
    edits: Path | None = None,
) -> StoredMap:
    """`earlier` is the map that this one replaces. Its edits are applied, or the log `edits`."""
    # The models take seconds to load, so mistakes are named first.
    log = () if earlier is None else earlier.log
    if edits is not None:
        log = joined(read_log(edits), log, "The folder of --out")
    if key_points is not None and reading.questions:
        check_topics(key_points, reading.questions)

    run = _run(reading, model, key_points)
    campaigns = find_campaigns(reading.comments, reading.sentences)
    analysis = analyse(
        questions=reading.questions,
        comments=reading.comments.assign(campaign=campaigns.campaign),
        sentences=reading.sentences.assign(form_text=campaigns.form_text),
        model=model,
        run=run,
        earlier=None if earlier is None else earlier.unedited,
        log=log,
    )
    unedited = MapTables(
        sentences=analysis.sentences,
        clusters=analysis.clusters,
        skipped=reading.skipped,
        run=analysis.run,
        positions=analysis.positions,
        texts=reading.texts,
        cells=reading.cells,
        respondents=reading.respondents,
        closed_answers=reading.closed_answers,
    ).recounted()
    return StoredMap.replayed(unedited, log, model.table())


def analyse(
    *,
    questions: dict[str, Question],
    comments: pd.DataFrame,
    sentences: pd.DataFrame,
    model: Model,
    run: Run,
    earlier: MapTables | None,
    log: Log,
) -> Analysis:
    """Judge and group, with the labels that the log held when a review last learned."""

    if not questions:  # The survey has only closed ones.
        no_rows, tables = pd.DataFrame(), (SENTENCE_COLUMNS, POSITION_COLUMNS, CLUSTER_COLUMNS)
        sentences, comments, clusters = (shaped(no_rows, columns) for columns in tables)
        return Analysis(sentences, comments.assign(**dict.fromkeys(run.groups, "")), clusters, run)

    def judged_with(topic: str, labels: pd.Series) -> Judged:
        return judge(
            questions[topic],
            comments[comments["topic"] == topic].assign(label=labels),
            sentences[sentences["topic"] == topic],
            model,
            run.settings.min_confidence,
            whole_comments=run.search is None,
        )

    judged = {topic: judged_with(topic, comments["label"]) for topic in questions}
    first = pd.concat([one.comments for one in judged.values()]).sort_index()
    first["model_position"] = first["position"].where(first["decided_by"] == "model")

    learned = None
    in_force = stacks(log).in_force
    if revision := last_learning(in_force):
        earlier_entries = [entry for entry in in_force if entry["revision"] < revision]
        taught = labels_in(earlier_entries, Comments(first, questions))
        labels = comments["comment"].map(taught).astype("str")
        sided = [topic for topic, question in questions.items() if question.sides]
        labels = labels.where(comments["topic"].isin(sided))
        for topic in comments.loc[labels.notna(), "topic"].unique():
            judged[topic] = judged_with(topic, labels.fillna(comments["label"]))
        learned = Learned(revision=revision, labels=int(labels.count()))

    positions = pd.concat([one.comments for one in judged.values()]).sort_index()
    # `label` stays as it was read, so that the map can learn again, or unlearn.
    positions = positions.assign(label=first["label"], model_position=first["model_position"])
    rows = pd.concat([one.sentences for one in judged.values()]).sort_index()
    codes = None if run.code_frame is None else pd.DataFrame(run.code_frame)
    numbering = Numbering(_reserving(earlier, log))
    threshold = run.settings.threshold
    grouped = group(questions, rows, model, threshold, codes, numbering)
    if run.search is None:
        positions = settled_positions(positions, grouped.sentences)
        if learned is None:
            positions["model_position"] = positions["position"].where(
                first["model_position"].notna()
            )
    topics = {}
    for topic, question in questions.items():
        cutoffs = model.encoder_for(question.multilingual).cutoffs
        topics[topic] = QuestionRun(
            **question._asdict(),
            taught=judged[topic].taught,
            threshold=cutoffs.match_threshold if threshold is None else threshold,
        )
    return Analysis(
        sentences=shaped(grouped.sentences, SENTENCE_COLUMNS),
        positions=shaped(positions, POSITION_COLUMNS),
        clusters=shaped(grouped.clusters, CLUSTER_COLUMNS),
        run=run.replace(
            topics=topics,
            learned=learned,
            highest_cluster=numbering.highest["cluster"],
            highest_parent=numbering.highest["parent"],
        ),
    )


def _reserving(earlier: MapTables | None, log: Log) -> MapTables | None:
    """So that no new point of the model's takes the number of one that a person made."""
    numbers = [entry["number"] for entry in log if isinstance(entry.get("number"), int)]
    if earlier is None or not numbers:
        return earlier
    highest = max(earlier.run.highest_cluster, *numbers)
    return replace(earlier, run=earlier.run.replace(highest_cluster=highest))


def _run(reading: Reading, model: Model, key_points: pd.DataFrame | None) -> Run:
    """Record what is known before the models run. The topics follow."""
    manifest = model.manifest
    return Run(
        models=ModelsUsed(
            folder="shipped" if model.folder == SHIPPED else str(model.folder),
            fingerprint=model.fingerprint,
            classification=manifest.classification.model,
            similarity=manifest.similarity.model,
            max_tokens=manifest.classification.max_tokens,
            argument_threshold=manifest.argument_threshold,
            restriction=" ".join(manifest.restrictions) or None,
        ),
        settings=reading.options,
        code_frame=None if key_points is None else key_points.to_dict("records"),
        topics={},
        noun=reading.noun,
        plan=reading.plan if reading.search is None else None,
        closed=reading.closed,
        groups=reading.groups,
        tick_box_groups=reading.tick_box_groups,
        row_offsets=reading.row_offsets,
        notes=reading.notes,
        search=reading.search,
    )
