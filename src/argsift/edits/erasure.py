"""Erasing a respondent's text from the unedited tables and from the log, for good."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from argsift.edits.entries import with_fresh_references
from argsift.edits.exclusion import excluding, rows_among
from argsift.edits.log import ERASE, Entry, Log, next_entry
from argsift.edits.names import is_from_excluded, without_excluded_drafts, without_excluded_words
from argsift.edits.references import Reference, erased_reference, find_comment
from argsift.edits.state import Comments, State, Unedited
from argsift.errors import InputError
from argsift.maps.keys import digest
from argsift.maps.run import Run
from argsift.maps.tables import POSITION_COLUMNS, MapTables, shaped
from argsift.surveys.reading import CELL_KEYS

ERASED = "erased in review"
BLANK = "[erased]"
OWN_WORDING_FROM = 3  # words; a shorter name that a person typed is no one's wording


def erased(unedited: Unedited, log: Log, comment: int) -> tuple[MapTables, Log]:
    """Erase every comment of whoever wrote this one. The log notes it, for reruns."""
    unedited.comment(comment)
    positions = unedited.tables.positions
    person = positions.loc[positions["comment"] == comment, "person"].item()
    comments = positions.loc[positions["person"] == person, "comment"].tolist()
    state = replace(State.of(unedited), excluded=dict.fromkeys(comments, ""))
    tables = without_input_of(unedited.tables, positions, comments)
    run = without_excluded_drafts(state, tables.run)
    tables = replace(tables, clusters=without_excluded_words(state), run=run)

    remaining = Unedited(tables)
    kept = [entry for entry in (_scrubbed(state, entry) for entry in log) if entry is not None]
    revisions = {entry["revision"] for entry in kept}
    kept = [entry for entry in kept if entry.get("of", entry["revision"]) in revisions]
    named = [erased_reference(unedited, one) for one in comments]
    erasure: Entry = {"action": ERASE, "comments": named}
    if run.search is not None:  # The next search may take other sentences of their texts.
        erasure["texts"] = _text_digests(unedited.tables.texts.iloc[comments]).tolist()
    return tables, (
        *(with_fresh_references(entry, unedited, remaining) for entry in kept),
        next_entry(log, erasure),
    )


def erased_earlier(comments: pd.DataFrame, texts: pd.DataFrame, log: Log) -> list[int]:
    """List those of a rerun's comments that were erased, so that no model reads them again."""
    erased: list[int] = []
    for entry in log:
        if entry["action"] != ERASE:
            continue
        rest = shaped(comments[~comments["comment"].isin(erased)], POSITION_COLUMNS)
        if "texts" in entry:
            is_theirs = rows_among(rest, texts[_text_digests(texts).isin(entry["texts"])])
            erased += rest["comment"][is_theirs].tolist()
            rest = rest[~is_theirs]
        lookup = Comments(rest, comments["topic"].unique())
        for reference in entry["comments"]:
            with suppress(InputError):
                erased.append(find_comment(lookup, reference, is_removal=True))
    if not erased:
        return []
    # This run may read further columns of their rows.
    rows = comments[comments["comment"].isin(erased)].dropna(subset="row")
    return sorted({*erased, *comments["comment"][rows_among(comments, rows)].tolist()})


def without_input_of(tables: MapTables, comments: pd.DataFrame, erased: list[int]) -> MapTables:
    """Take the erased among `comments` out of every table, with their rows' other cells."""
    if not erased:
        return tables
    cleared = excluding(replace(tables, positions=comments), dict.fromkeys(erased, ""), ERASED)
    positions, sentences, texts = tables.positions, tables.sentences, cleared.texts
    gone = comments[comments["comment"].isin(erased)]
    respondents, answers = cleared.respondents, cleared.closed_answers
    is_theirs = respondents["person"].isin(gone["person"])
    answers = answers[~answers["person"].isin(gone["person"])]
    cleared = replace(
        cleared,
        respondents=respondents[~is_theirs],
        closed_answers=answers,
        cells=_without_rows_of(cleared.cells, tables.run, gone, respondents[is_theirs]),
        positions=positions[~positions["comment"].isin(erased)].reset_index(drop=True),
        sentences=sentences[~sentences["comment"].isin(erased)].reset_index(drop=True),
        texts=texts.assign(id=texts["id"].mask(texts["text"].str.strip() == "")),
        run=_without_answers(tables.run, {*tables.closed_answers["answer"]} - {*answers["answer"]}),
    )
    documents = {*gone["source"][gone["row"].isna()]} - {*cleared.positions["source"]}
    return _without_file_names(cleared, documents)


def _without_file_names(tables: MapTables, documents: set[str]) -> MapTables:
    """A letter or an e-mail is often saved under its sender's name."""

    def blanked(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.assign(source=rows["source"].mask(rows["source"].isin(documents), BLANK))

    notes = [note for note in tables.run.notes if not note.startswith(tuple(documents))]
    return replace(
        tables,
        skipped=blanked(tables.skipped),
        texts=blanked(tables.texts),
        run=tables.run.replace(notes=notes),
    )


def _text_digests(texts: pd.DataFrame) -> pd.Series:
    places = texts[["source", "row", "text"]].itertuples(index=False)
    return pd.Series([digest(" ".join(map(str, one))) for one in places], texts.index, "str")


def _without_rows_of(
    cells: pd.DataFrame, run: Run, comments: pd.DataFrame, respondents: pd.DataFrame
) -> pd.DataFrame:
    """Drop these people's other rows, which hold only closed answers, or no answer at all."""
    rows = cells[CELL_KEYS].set_axis(["source", "row"], axis=1)
    is_theirs = rows_among(rows, respondents)
    for column in run.plan.with_role("id") if run.plan else []:
        if column.column in cells:
            rows["id"] = cells[column.column].str.strip()
            is_theirs |= rows_among(rows, comments.dropna(subset="id"), ["source", "id"])
    return cells[~is_theirs]


def _without_answers(run: Run, answers: set[str]) -> Run:
    """Stop listing closed answers that only erased people gave, since they may have typed them."""
    for question in run.closed.values():
        answers = answers.difference(
            question.answers if question.kind == "scale" else question.positions
        )
    if not answers or run.plan is None:
        return run

    def others(listed: list[str]) -> list[str]:
        return [answer for answer in listed if answer not in answers]

    columns = [one.replace(answers=others(one.answers)) for one in run.plan.columns]
    closed = {
        name: question.model_copy(update={"answers": remaining})
        for name, question in run.closed.items()
        if (remaining := others(question.answers))
    }
    return run.replace(plan=run.plan.with_columns(columns), closed=closed)


def _scrubbed(state: State, entry: Entry) -> Entry | None:
    """Return the entry without the erased words, or None if it was only about them."""
    ids = {state.unedited.comment(one).id for one in state.excluded} - {None}

    def is_erased(reference: Reference) -> bool:
        comment = reference.get("comment", reference)
        try:
            return find_comment(state.unedited, comment, is_removal=True) in state.excluded
        except InputError:
            return comment.get("id") in ids  # an earlier wording of theirs

    if any(entry.get(name) and is_erased(entry[name]) for name in ("comment", "quote")):
        return None
    if entry["action"] == "mask_words" and is_from_excluded(state, entry["words"]):
        return None
    if entry.get("quotes"):
        entry = entry | {"quotes": [one for one in entry["quotes"] if not is_erased(one)]}
        if not entry["quotes"] and "number" not in entry:
            return None
    return _without_wording(state, entry)


def _without_wording(state: State, value: Any, field: str = "") -> Any:
    """Blank the erased words in every name, reason and commentary of an entry."""
    if isinstance(value, dict):
        if (
            "topic" in value
            and field
            and "name" in value
            and is_from_excluded(state, value["name"])
        ):
            return value | {"name": BLANK}  # a reference, which has the name for reading only
        return {name: _without_wording(state, one, name) for name, one in value.items()}
    if isinstance(value, list):
        return [_without_wording(state, one, field) for one in value]
    if not isinstance(value, str) or field not in ("name", "reason", "text"):
        return value
    if len(value.split()) >= OWN_WORDING_FROM and is_from_excluded(state, value):
        return BLANK
    for sentence in state.excluded_sentences():
        words = re.findall(r"\w+", state.unedited.text_of[sentence])
        quoted = re.compile(r"\W+".join(words), re.IGNORECASE)
        is_quoted = len(words) >= OWN_WORDING_FROM and quoted.search(value)
        if is_quoted and is_from_excluded(state, " ".join(words)):
            value = quoted.sub(BLANK, value)
    return value
