"""A person's labels: those that the models learn from, and the comments most worth labelling."""

from collections.abc import Sequence
from contextlib import suppress

import pandas as pd

from argsift.edits.log import Entry
from argsift.edits.references import find_comment
from argsift.edits.state import Comments, State
from argsift.errors import InputError
from argsift.maps.tables import MapTables
from argsift.stances import MIXED, POSITIONS


def labels_in(entries: Sequence[Entry], comments: Comments) -> dict[int, str]:
    """By comment. Those of a checked sample are not among them, nor those of excluded comments."""
    labels, excluded = {}, set()
    for entry in entries:
        # The replay lists the entries that no longer apply.
        with suppress(InputError, KeyError, TypeError, AttributeError):
            if entry["action"] == "set_position" and entry["position"] in POSITIONS:
                labels[find_comment(comments, entry["comment"])] = entry["position"]
            elif entry["action"] == "exclude_comment":
                excluded.add(find_comment(comments, entry["comment"], on_any_topic=True))
            elif entry["action"] == "include_comment":
                excluded.discard(find_comment(comments, entry["comment"], on_any_topic=True))
    return {comment: label for comment, label in labels.items() if comment not in excluded}


def most_worth_checking(tables: MapTables, held_back: set[int], count: int) -> pd.DataFrame:
    """The least certain comments, one for each text and campaign."""
    positions = tables.positions
    sided = [topic for topic, facts in tables.run.topics.items() if facts.sides]
    rows = positions[
        (positions["decided_by"] == "model")
        & positions["topic"].isin(sided)
        & ~positions["comment"].isin(held_back)
    ]
    rows = rows.sort_values("confidence", kind="stable", na_position="last")
    is_copy = rows.duplicated(["topic", "text"])
    is_copy |= rows["campaign"].notna() & rows.duplicated("campaign")
    return rows[~is_copy].head(count).reset_index(drop=True)


def training_table(state: State) -> pd.DataFrame:
    """An `own_corpora` table of the shape `sentences`, which has no label for the undecided."""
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
        if label != MIXED and number not in state.excluded
    ]
    return pd.DataFrame(rows, columns=["topic", "sentence", "label", "document"])
