"""From a reading to its map: judge, group, apply the edits, and count."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from argsift.edits.erasure import erased_earlier, reminders, without_input_of
from argsift.edits.kept_frame import kept_frames, kept_topics, regrouped
from argsift.edits.labels import excluded_in, labels_in
from argsift.edits.log import Log, joined, last_learning, read_log, revision_of, stacks
from argsift.edits.replay import with_edits
from argsift.edits.state import Comments
from argsift.grouping.campaigns import find_campaigns
from argsift.grouping.frame_file import check_topics
from argsift.grouping.group import group, settled_positions
from argsift.judging.judge import Judged, judge_topics
from argsift.llm.asking import Asker
from argsift.llm.frame import frame_writer
from argsift.llm.matches import rechecked
from argsift.llm.positions import NO_READINGS, judged_with, second_readings
from argsift.llm.summary import draft_summaries
from argsift.llm.withheld import Withheld
from argsift.map_folder.migrations.log_format_1 import is_old_log, upgraded_log
from argsift.map_folder.stored_map import StoredMap, map_beside
from argsift.maps.keys import comment_keys, path_key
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
from argsift.stances import LANGUAGE_MODEL
from argsift.surveys.questions import Question
from argsift.surveys.reading import Reading

KEPT_LLM_NAMES = (
    "Points that were kept from an earlier map may have names that a language model wrote."
)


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
    regroup: bool = False,
    asker: Asker | None = None,
) -> StoredMap:
    """Make the map that replaces `earlier`, with its edits or those of the log `edits`."""
    # The models take seconds to load, so mistakes are named first.
    before, log = _earlier_work(earlier, edits)
    if regroup:
        before, log = regrouped(before, log)
    if key_points is not None and reading.questions:
        check_topics(key_points, reading.questions)

    reading = reading.for_languages(model.manifest.languages)
    run = _run(reading, model, key_points)
    # A rerun takes over the codes and labels of files that it is not given again.
    inputs = {*map(path_key, reading.other_files), *(before and before.run.other_inputs or [])}
    run = run.replace(other_inputs=sorted(inputs) or None)
    read = reading.comments.assign(key=comment_keys(reading.comments, reading.cells))
    erased = erased_earlier(read, reading, log)
    run = run.replace(notes=[*run.notes, *reminders(erased, read)])
    comments = read[~read["comment"].isin(erased.comments)]
    sentences = reading.sentences[~reading.sentences["comment"].isin(erased.comments)]
    campaigns = find_campaigns(comments, sentences)
    analysis = analyse(
        questions=reading.questions,
        comments=comments.assign(campaign=campaigns.campaign),
        sentences=sentences.assign(form_text=campaigns.form_text),
        model=model,
        run=run,
        earlier=before,
        log=log,
        asker=asker,
    )
    unedited = MapTables(
        sentences=analysis.sentences,
        clusters=analysis.clusters,
        skipped=reading.skipped,
        run=_with_notes(analysis.run, before, log, has_llm=asker is not None),
        positions=analysis.positions,
        texts=reading.texts,
        cells=reading.cells,
        respondents=reading.respondents,
        closed_answers=reading.closed_answers,
    )
    if before is None and edits is not None and is_old_log(edits):
        log = upgraded_log(unedited, log)
    # With edits, counting waits for them: late quotes may be in points that they make.
    unedited = without_input_of(unedited, read, erased) if log else unedited.recounted()
    if asker:
        draft_summaries(asker, with_edits(unedited, log))
        unedited = replace(unedited, run=unedited.run.replace(llm=asker.use))
    return StoredMap.replayed(unedited, log, model.table())


def _earlier_work(earlier: StoredMap | None, edits: Path | None) -> tuple[MapTables | None, Log]:
    """Give the log to apply, and the unedited tables whose points it names, if they are at hand."""
    before, log = (earlier.unedited, earlier.log) if earlier else (None, ())
    if edits is None:
        return before, log
    given = read_log(edits)
    if beside := map_beside(edits):
        given = beside.log
        if len(given) > len(log):
            before = beside.unedited
    elif before is not None and is_old_log(edits):
        given = upgraded_log(before, given)
    return before, joined(given, log, "The folder of --out")


def _with_notes(run: Run, before: MapTables | None, log: Log, has_llm: bool) -> Run:
    """Say what a rerun has kept or lost that its options do not show."""
    if before is None:
        return run
    notes, earlier, keeps_points = list(run.notes), before.run, kept_topics(before, log, run)
    if keeps_points and run.settings.threshold not in (None, earlier.settings.threshold):
        notes.append(
            "Edited points are kept, whatever the --threshold. To replace them, add --regroup."
        )
    if keeps_points and (KEPT_LLM_NAMES in earlier.notes or earlier.llm and earlier.llm.names_used):
        notes.append(KEPT_LLM_NAMES)
    if earlier.llm and not has_llm:
        notes.append(f"The earlier map was made with --llm {earlier.llm.model}, and this is not.")
    return run.replace(notes=notes)


def analyse(
    *,
    questions: dict[str, Question],
    comments: pd.DataFrame,
    sentences: pd.DataFrame,
    model: Model,
    run: Run,
    earlier: MapTables | None,
    log: Log,
    asker: Asker | None = None,
) -> Analysis:
    """Judge and group, with the labels that the log held when a review last learned."""

    if not questions:  # The survey has only closed ones.
        no_rows, tables = pd.DataFrame(), (SENTENCE_COLUMNS, POSITION_COLUMNS, CLUSTER_COLUMNS)
        sentences, comments, clusters = (shaped(no_rows, columns) for columns in tables)
        return Analysis(sentences, comments.assign(**dict.fromkeys(run.groups, "")), clusters, run)

    if run.settings.fast:
        model = model.for_speed()

    def judge(labelled: pd.DataFrame) -> Judged:
        least, whole = run.settings.min_confidence, run.search is None
        return judge_topics(questions, labelled, sentences, model, least, whole)

    judged, readings = judge(comments), NO_READINGS
    if asker:
        _withhold_excluded(asker, log, Comments(shaped(comments, POSITION_COLUMNS), questions))
        readings = second_readings(asker, judged.comments, questions, model)
        judged = judged_with(readings, judge, comments)
    first = judged.comments
    is_by_a_model = first["decided_by"].isin(["model", LANGUAGE_MODEL])
    first = first.assign(model_position=first["position"].where(is_by_a_model))

    learned = None
    in_force = stacks(log).in_force
    if revision := last_learning(in_force):
        earlier_entries = [entry for entry in in_force if entry["revision"] < revision]
        taught = labels_in(earlier_entries, Comments(first, questions))
        labels = comments["comment"].map(taught).astype("str")
        sided = [topic for topic, question in questions.items() if question.sides]
        labels = labels.where(comments["topic"].isin(sided))
        labelled = comments.assign(label=labels.fillna(comments["label"]))
        judged = judged_with(readings, judge, labelled)
        learned = Learned(revision=revision, labels=int(labels.count()))

    positions, rows = judged
    # `label` stays as it was read, so that the map can learn again, or unlearn.
    positions = positions.assign(label=first["label"], model_position=first["model_position"])
    adapted = set(positions["topic"][positions["taught"]])
    codes = None if run.code_frame is None else pd.DataFrame(run.code_frame)
    threshold = run.settings.threshold
    topics = {}
    for topic, question in questions.items():
        cutoffs = model.encoder_for(question.multilingual).cutoffs
        topics[topic] = QuestionRun(
            **question._asdict(),
            taught=topic in adapted,
            threshold=cutoffs.match_threshold if threshold is None else threshold,
        )
    run = run.replace(topics=topics, learned=learned)

    # A review has no server, so it could not write the language model's points again.
    is_irreplaceable = bool(asker and asker.is_offline and run.llm and run.llm.names_used)
    kept = kept_frames(earlier, log, run, positions, rows, also_unedited=is_irreplaceable)
    late = rows.drop(index=kept.sentences.index)
    reword = frame_writer(asker, len(questions)) if asker else None
    grouped = group(questions, late, model, threshold, codes, kept.numbering, kept.frames, reword)
    if asker:
        grouped = rechecked(asker, grouped, questions, kept.frames.values())
    grouped = kept.with_late(grouped)
    if run.search is None:
        positions = settled_positions(positions, grouped.sentences)
        if learned is None:
            positions["model_position"] = positions["position"].where(
                first["model_position"].notna()
            )
    return Analysis(
        sentences=shaped(grouped.sentences, SENTENCE_COLUMNS).reset_index(drop=True),
        positions=shaped(positions, POSITION_COLUMNS).reset_index(drop=True),
        clusters=shaped(grouped.clusters, CLUSTER_COLUMNS),
        run=run.replace(
            highest_cluster=kept.numbering.highest["cluster"],
            highest_parent=kept.numbering.highest["parent"],
        ),
    )


def _withhold_excluded(asker: Asker, log: Log, comments: Comments) -> None:
    """A review withholds what its map's run did, so that it finds that run's answers."""
    if not asker.is_offline:
        asker.use = asker.use.model_copy(update={"revision": revision_of(log)})
    until_then = tuple(entry for entry in log if entry["revision"] <= asker.use.revision)
    if excluded := excluded_in(stacks(until_then).in_force, comments):
        texts = {number: comment.text for number, comment in comments.comments.items()}
        asker.withheld = Withheld(
            excluded=[texts[one] for one in excluded],
            included=[texts[one] for one in texts if one not in excluded],
        )


def _run(reading: Reading, model: Model, key_points: pd.DataFrame | None) -> Run:
    """Record what is known before the models run. The topics follow."""
    manifest = model.manifest
    second_reader = None if reading.options.fast else manifest.second_reader
    return Run(
        models=ModelsUsed(
            folder="shipped" if model.folder == SHIPPED else str(model.folder),
            fingerprint=model.fingerprint,
            classification=manifest.classification.model,
            second_reader=second_reader.model if second_reader else None,
            similarity=manifest.similarity.model,
            max_tokens=manifest.classification.max_tokens,
            argument_threshold=manifest.argument_threshold,
            languages=manifest.languages,
            tested_languages=manifest.tested_languages,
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
