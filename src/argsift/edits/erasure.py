"""Erasing a respondent's text from the unedited tables and from the log, for good."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from argsift.edits.entries import with_fresh_references
from argsift.edits.exclusion import excluding
from argsift.edits.log import ERASE, Entry, Log
from argsift.edits.names import is_from_excluded, without_excluded_words
from argsift.edits.recording import next_entry
from argsift.edits.references import Reference, comment_reference, find_comment
from argsift.edits.state import Comments, State, Unedited
from argsift.errors import InputError
from argsift.maps.keys import digest
from argsift.maps.tables import MapTables

ERASED = "erased in review"
BLANK = "[erased]"
OWN_WORDING_FROM = 3  # words; a shorter name that a person typed is no one's wording


def erased(unedited: Unedited, log: Log, comment: int) -> tuple[MapTables, Log]:
    """Erase every comment of whoever wrote this one. The log notes it, for reruns."""
    State.of(unedited).comment(comment)
    positions = unedited.tables.positions
    person = positions.loc[positions["comment"] == comment, "person"].item()
    comments = positions.loc[positions["person"] == person, "comment"].tolist()
    state = _with_excluded(unedited, comments)
    tables = _without(state)

    remaining = Unedited(tables)
    kept = [entry for entry in (_scrubbed(state, entry) for entry in log) if entry is not None]
    revisions = {entry["revision"] for entry in kept}
    kept = [entry for entry in kept if entry.get("of", entry["revision"]) in revisions]
    named = [comment_reference(unedited, one) for one in comments]
    # An id may be an e-mail address.
    named = [one | {"id": digest(one["id"])} if "id" in one else one for one in named]
    return tables, (
        *(with_fresh_references(entry, unedited, remaining) for entry in kept),
        next_entry(log, {"action": ERASE, "comments": named}),
    )


def erased_again(tables: MapTables, log: Log) -> MapTables:
    """Erase from a rerun's tables those whose rows are still in the input."""
    unedited = Unedited(tables)
    if not (comments := erased_comments(unedited, log)):
        return tables
    tables = _without(_with_excluded(unedited, comments))
    note = f"Erased comments that the input still holds: {len(comments):,}. Delete them there too."
    return replace(tables, run=tables.run.replace(notes=[*tables.run.notes, note]))


def erased_comments(comments: Comments, log: Log) -> list[int]:
    found = set()
    for entry in log:
        for reference in entry["comments"] if entry["action"] == ERASE else []:
            with suppress(InputError):
                found.add(find_comment(comments, reference, is_removal=True))
    return sorted(found)


def _with_excluded(unedited: Unedited, comments: list[int]) -> State:
    return replace(State.of(unedited), excluded=dict.fromkeys(comments, ""))


def _without(state: State) -> MapTables:
    tables = excluding(state.unedited.tables, state.excluded, ERASED)
    positions, sentences, texts = tables.positions, tables.sentences, tables.texts
    return replace(
        tables,
        positions=positions[~positions["comment"].isin(state.excluded)].reset_index(drop=True),
        sentences=sentences[~sentences["comment"].isin(state.excluded)].reset_index(drop=True),
        texts=texts.assign(id=texts["id"].mask(texts["text"].str.strip() == "")),
        clusters=without_excluded_words(state),
    )


def _scrubbed(state: State, entry: Entry) -> Entry | None:
    """Return the entry without the erased words, or None if it was only about them."""
    ids = {state.comment(one).id for one in state.excluded} - {None}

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
