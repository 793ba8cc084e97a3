"""A person's labels: those that the models learn from, and the comments most worth labelling."""

from collections.abc import Sequence
from contextlib import suppress

import pandas as pd

from argsift.edits.log import Entry
from argsift.edits.references import find_comment
from argsift.edits.state import Comments, State
from argsift.errors import InputError
from argsift.maps.tables import MapTables
from argsift.stances import POSITIONS


def labels_in(entries: Sequence[Entry], comments: Comments) -> dict[int, str]:
    """Give the labels by comment, with a sample's answers and without excluded comments."""
    labels, excluded = {}, excluded_in(entries, comments)
    for entry in entries:
        # The replay lists the entries that no longer apply.
        with suppress(InputError, KeyError, TypeError, AttributeError):
            is_label = entry["action"] == "set_position" or entry.get("corrects")
            if is_label and entry["position"] in POSITIONS:
                labels[find_comment(comments, entry["comment"])] = entry["position"]
    return {comment: label for comment, label in labels.items() if comment not in excluded}


def excluded_in(entries: Sequence[Entry], comments: Comments) -> set[int]:
    """Give the comments that the entries leave excluded."""
    excluded = set()
    for entry in entries:
        with suppress(InputError, KeyError, TypeError, AttributeError):
            if entry["action"] == "exclude_comment":
                excluded.add(find_comment(comments, entry["comment"], is_removal=True))
            elif entry["action"] == "include_comment":
                excluded.discard(find_comment(comments, entry["comment"], is_removal=True))
    return excluded


def most_worth_checking(tables: MapTables, held_back: set[int], count: int) -> pd.DataFrame:
    """List the least certain comments, one for each text and campaign that has no label yet."""
    positions = tables.positions
    sided = [topic for topic, facts in tables.run.topics.items() if facts.sides]
    is_open = positions["model_position"].notna() & ~positions["decided_by"].isin(["label", "edit"])
    is_open &= positions["topic"].isin(sided) & ~positions["comment"].isin(held_back)
    is_labelled = positions["decided_by"] == "label"
    # The labelled come first, so that their copies count as repeats.
    open_rows = positions[is_open].sort_values("confidence", kind="stable", na_position="last")
    rows = pd.concat([positions[is_labelled], open_rows])
    is_copy = rows.duplicated(["topic", "text"])
    is_copy |= rows["campaign"].notna() & rows.duplicated("campaign")
    return rows[~is_copy & (rows["decided_by"] != "label")].head(count).reset_index(drop=True)


def training_table(state: State) -> pd.DataFrame:
    """Make an `own_corpora` table of the shape `sentences`."""
    unedited = state.unedited
    labelled = {
        (number, unedited.comments[number].text): label for number, label in state.labels.items()
    }
    for sentence, quote in state.quotes.items():
        if quote.by_person and quote.stance != unedited.quotes[sentence].stance:
            text = unedited.text_of[sentence]
            labelled.setdefault((unedited.comment_of[sentence], text), quote.stance)
    topics = unedited.tables.run.topics
    rows = [
        {
            "topic": topics[unedited.comments[number].topic].text,
            "sentence": text,
            "label": label,
            "document": str(number),
        }
        for (number, text), label in labelled.items()
        if number not in state.excluded
    ]
    return pd.DataFrame(rows, columns=["topic", "sentence", "label", "document"])
