"""Erasing all that a respondent sent from the unedited tables and from the log, for good."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from argsift.edits.entries import with_fresh_references
from argsift.edits.exclusion import cell_places, excluding, rows_among
from argsift.edits.log import ERASE, Entry, Log, next_entry
from argsift.edits.names import is_from_excluded, without_excluded_drafts, without_excluded_words
from argsift.edits.references import Reference, erased_reference, find_comment
from argsift.edits.requests import Request
from argsift.edits.respondents import find_respondent, named_person, respondent_reference
from argsift.edits.state import Comments, State, Unedited
from argsift.errors import InputError
from argsift.maps.keys import digest
from argsift.maps.run import Run
from argsift.maps.tables import POSITION_COLUMNS, MapTables, shaped
from argsift.surveys.reading import Reading

ERASED = "erased in review"
BLANK = "[erased]"
OWN_WORDING_FROM = 3  # words; a shorter name that a person typed is no one's wording


class Erased(NamedTuple):
    comments: list[int]
    people: set[int]  # their writers, and those who only gave closed answers


def erased(unedited: Unedited, log: Log, request: Request) -> tuple[MapTables, Log]:
    """Erase all that one person sent. The log notes who that was, for reruns."""
    positions, person = unedited.tables.positions, named_person(unedited, request)
    comments = positions.loc[positions["person"] == person, "comment"].tolist()
    state = replace(State.of(unedited), excluded=dict.fromkeys(comments, ""))
    tables = without_input_of(unedited.tables, positions, Erased(comments, {person}))
    run = without_excluded_drafts(state, tables.run)
    tables = replace(tables, clusters=without_excluded_words(state), run=run)

    remaining = Unedited(tables)
    rows = pd.concat(one[["person", "id"]] for one in (positions, unedited.tables.respondents))
    ids = set(rows["id"][rows["person"] == person].dropna())
    kept = list(filter(None, (_scrubbed(state, ids, entry) for entry in log)))
    revisions = {entry["revision"] for entry in kept}
    kept = [entry for entry in kept if entry.get("of", entry["revision"]) in revisions]
    named = [erased_reference(unedited, one) for one in comments]
    erasure: Entry = {"action": ERASE, "comments": named}
    if not comments:
        erasure["respondent"] = respondent_reference(unedited.tables, person)
    if run.search is not None:  # The next search may take other sentences of their texts.
        erasure["texts"] = _text_digests(unedited.tables.texts.iloc[comments]).tolist()
    return tables, (
        *(with_fresh_references(entry, unedited, remaining) for entry in kept),
        next_entry(log, erasure),
    )


def erased_earlier(comments: pd.DataFrame, reading: Reading, log: Log) -> Erased:
    """Find in a rerun's input those who were erased, so that no model reads them again."""
    erased = Erased([], set())
    for entry in log:
        if entry["action"] != ERASE:
            continue
        rest = shaped(comments[~comments["comment"].isin(erased.comments)], POSITION_COLUMNS)
        found = _comments_of(entry, rest, reading)
        if "respondent" in entry:
            others = [
                one[~one["person"].isin(erased.people)] for one in (reading.respondents, rest)
            ]
            people = find_respondent(others, reading.cells, entry["respondent"])
            erased.people.update(people)
            found += rest["comment"][rest["person"].isin(people)].tolist()
        erased.comments.extend(found)
        erased.people.update(rest["person"][rest["comment"].isin(found)])
    if not erased.comments:
        return erased
    # This run may read further columns of their rows.
    rows = comments[comments["comment"].isin(erased.comments)].dropna(subset="row")
    in_rows = comments["comment"][rows_among(comments, rows)].tolist()
    return erased._replace(comments=sorted({*erased.comments, *in_rows}))


def reminders(erased: Erased, comments: pd.DataFrame) -> list[str]:
    """Word the notes for a rerun that has found erased people."""
    silent = erased.people.difference(comments["person"])
    counts = {"comments": len(erased.comments), "respondents with no comment": len(silent)}
    return [
        f"Erased {what} that the input still holds: {count:,}. Delete them there."
        for what, count in counts.items()
        if count
    ]


def without_input_of(tables: MapTables, comments: pd.DataFrame, erased: Erased) -> MapTables:
    """Take the erased out of every table, with their rows' other cells. `comments` has them all."""
    if not erased.people:
        return tables

    def others(rows: pd.DataFrame) -> pd.DataFrame:
        return rows[~rows["comment"].isin(erased.comments)].reset_index(drop=True)

    gone = comments[comments["comment"].isin(erased.comments)]
    is_theirs = tables.respondents["person"].isin(erased.people)
    theirs = tables.respondents[is_theirs]
    answers = tables.closed_answers[~tables.closed_answers["person"].isin(erased.people)]
    silent = theirs.loc[~rows_among(theirs, gone), ["source", "row"]].assign(reason=ERASED)
    skipped = pd.concat([tables.skipped[~rows_among(tables.skipped, silent)], silent])
    cleared = replace(
        tables,
        positions=comments,
        respondents=tables.respondents[~is_theirs],
        closed_answers=answers,
        skipped=skipped.astype(tables.skipped.dtypes),
        run=_without_answers(tables.run, {*tables.closed_answers["answer"]} - {*answers["answer"]}),
    )
    cleared = excluding(cleared, dict.fromkeys(erased.comments, ""), ERASED)
    cleared = replace(
        cleared,
        cells=_without_rows_of(cleared.cells, tables.run, [gone, theirs]),
        positions=others(tables.positions),
        sentences=others(tables.sentences),
        texts=cleared.texts.assign(id=lambda rows: rows["id"].mask(rows["text"].str.strip() == "")),
    )
    documents = {*gone["source"][gone["row"].isna()]} - {*cleared.positions["source"]}
    return _without_file_names(cleared, documents)


def _comments_of(entry: Entry, comments: pd.DataFrame, reading: Reading) -> list[int]:
    found = []
    if "texts" in entry:
        texts = reading.texts[_text_digests(reading.texts).isin(entry["texts"])]
        found = comments["comment"][rows_among(comments, texts)].tolist()
    lookup = Comments(
        comments[~comments["comment"].isin(found)], reading.comments["topic"].unique()
    )
    for reference in entry["comments"]:
        with suppress(InputError):
            found.append(find_comment(lookup, reference, is_removal=True))
    return found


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


def _without_rows_of(cells: pd.DataFrame, run: Run, answers: list[pd.DataFrame]) -> pd.DataFrame:
    """Drop these people's other rows, which hold only closed answers, or no answer at all."""
    rows, theirs = cell_places(cells), pd.concat(one[["source", "row", "id"]] for one in answers)
    is_theirs = rows_among(rows, theirs.dropna(subset="row"))
    for column in run.plan.with_role("id") if run.plan else []:
        if column.column in cells:
            rows["id"] = cells[column.column].str.strip()
            is_theirs |= rows_among(rows, theirs.dropna(subset="id"), ["source", "id"])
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


def _scrubbed(state: State, ids: set[str], entry: Entry) -> Entry | None:
    """Return the entry without the erased words, or None if it was only about them."""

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
