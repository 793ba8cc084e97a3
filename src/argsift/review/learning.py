"""Learning from a person's labels, by judging and grouping a stored map again."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from argsift.build import analyse
from argsift.edits.log import Log
from argsift.errors import InputError
from argsift.llm.asking import Asker
from argsift.maps.run import EditSummary
from argsift.maps.tables import MapTables
from argsift.models.judgements_cache import Judgements
from argsift.surveys.reading import group_column

READ_OF_BOTH = ["comment", "source", "row", "id", "topic", "start", "text"]
READ_OF_COMMENTS = [*READ_OF_BOTH, "person", "closed_answer", "label", "language", "campaign"]
READ_OF_COMMENTS += ["personal_spans", "key"]
READ_OF_SENTENCES = [*READ_OF_BOTH, "group", "end", "form_text", "sentence"]


@dataclass(frozen=True)
class Preview:
    """What learning would change.

    labels: how many it learns from.
    positions: the comments whose position would change, with `before` and `after`.
    sides: the same for sentences and their sides.
    not_applied: the edits that would stop applying, as in `run.edits`.
    """

    labels: int
    positions: pd.DataFrame = field(repr=False)
    sides: pd.DataFrame = field(repr=False)
    points_before: int
    points_after: int
    not_applied: list[dict[str, Any]]


def learned(unedited: MapTables, log: Log, model: Judgements) -> MapTables:
    """The unedited tables that a rerun on the same input would make with this log."""
    run = unedited.run
    if model.fingerprint != run.models.fingerprint:
        raise InputError(
            "The model is not the one that made this map. Run `argsift map` again, which keeps "
            "your edits, and then learn."
        )
    groups = [group_column(place) for place in range(max(len(run.groups), 1))]
    comments = unedited.positions[[*READ_OF_COMMENTS, *groups]]
    comments = comments.set_axis(comments["comment"].to_numpy())
    sentences = unedited.sentences[READ_OF_SENTENCES]
    asker = Asker.offline(run.llm, model) if run.llm else None
    analysis = analyse(
        questions={topic: facts.question for topic, facts in run.topics.items()},
        comments=comments,
        sentences=sentences.assign(language=sentences["comment"].map(comments["language"])),
        model=model,
        run=run,
        earlier=unedited,
        log=log,
        asker=asker,
    )
    if asker and run.llm and run.llm.comments_read and asker.use.failed_trial:
        raise InputError(
            f"The answers of {run.llm.model} are no longer stored, as after an erasure, and "
            "learning would undo them. Run `argsift map` again with --llm, and then learn."
        )
    return replace(
        unedited,
        sentences=analysis.sentences,
        positions=analysis.positions,
        clusters=analysis.clusters,
        run=analysis.run,
    )


def preview(before: MapTables, after: MapTables) -> Preview:
    known = {one.revision for one in (before.run.edits or EditSummary()).not_applied}
    edits = after.run.edits or EditSummary()
    return Preview(
        labels=edits.learned_from,
        positions=_changes(
            before.positions, after.positions, "position", ["comment", "id", "topic", "text"]
        ),
        sides=_changes(
            before.sentences, after.sentences, "stance", ["sentence", "comment", "text"]
        ),
        points_before=before.run.counts.points,
        points_after=after.run.counts.points,
        not_applied=[one.model_dump() for one in edits.not_applied if one.revision not in known],
    )


def _changes(
    before: pd.DataFrame, after: pd.DataFrame, column: str, shown: list[str]
) -> pd.DataFrame:
    """The two have the same rows."""
    rows = before[shown].assign(before=before[column], after=after[column])
    return rows[rows["before"] != rows["after"]].reset_index(drop=True)
