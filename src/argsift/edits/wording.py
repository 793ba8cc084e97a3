"""Each entry of the log as a sentence, in the words of the app's buttons."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from argsift.edits import references
from argsift.edits.log import Entry
from argsift.edits.references import Reference
from argsift.edits.state import Unedited, words_in
from argsift.errors import InputError
from argsift.stances import POSITION_NAMES

QUOTED_CHARACTERS = 60
WORDINGS = {
    "rename_point": "Rename {point} to “{name}”",
    "merge_points": "Merge {points} into {into}",
    "split_point": "Split “{name}” from {point}",
    "add_point": "Add the point “{name}”",
    "accept_candidate": "Accept the candidate {point}",
    "remove_point": "Remove {point}",
    "hide_point": "Hide {point}",
    "set_point_side": "Set the side of {point} to {stance}",
    "add_broad_point": "Put {points} under the new broad point “{name}”",
    "rename_broad_point": "Rename the broad point {parent} to “{name}”",
    "dissolve_broad_point": "Dissolve the broad point {parent}",
    "set_parent": "Put {point} under {parent}",
    "move_quotes": "Move {quotes} to {point}",
    "set_further_point": "Also count {quotes} under {point}",
    "set_side": "Set the side of {quotes} to {stance}",
    "pin_quotes": "Pin {quotes}",
    "set_position": "Set the position of {comment} to {position}",
    "exclude_comment": "Exclude {comment}",
    "include_comment": "Include {comment} again",
    "erase_comment": "Erase a respondent's comments",
    "learn": "Learn from the labels",
    "regroup": "Group the points afresh",
    "draw_sample": "Draw a sample of {size} on {topic}",
    "check_comment": "Answer {position} for {comment} in the sample",
    "check_quote": "Say that {quote} makes the point {point}",
    "write_report": "Write the report's {part}",
    "write_commentary": "Write the commentary on {subject}",
    "set_publishing": "Export copies fit to publish",
    "mask_words": "Mask some words in {quote}",
    "drop_quotes": "Leave {quotes} out of published copies",
}
# By action: the field that reverses it when false, and the wording then.
REVERSALS = {
    "hide_point": ("hidden", "Show {point} again"),
    "set_parent": ("parent", "Take {point} out of its broad point"),
    "set_further_point": ("counted", "Take {quotes} out of {point}"),
    "pin_quotes": ("pinned", "Unpin {quotes}"),
    "check_quote": ("fits", "Say that {quote} does not make the point {point}"),
    "set_publishing": ("publish", "Export full copies"),
    "mask_words": ("masked", "Unmask some words in {quote}"),
    "drop_quotes": ("dropped", "Publish {quotes} again"),
}


def describe(entry: Entry, excerpts: Unedited | None = None, unquotable: Sequence[str] = ()) -> str:
    """Word the entry. Comments are quoted only from `excerpts`, and `unquotable` texts never."""
    try:
        return _describe(entry, excerpts, unquotable)
    except (KeyError, TypeError, AttributeError, IndexError):
        return f"Edit {entry['revision']}"


def _describe(entry: Entry, excerpts: Unedited | None, unquotable: Sequence[str]) -> str:
    def point(reference: Reference | None) -> str:
        if reference is None:
            return "no point"
        is_unquotable = any(words_in(reference["name"]) <= words_in(text) for text in unquotable)
        return "a point" if is_unquotable else _quoted(reference["name"])

    def quotes(wanted: list[Reference]) -> str:
        return _cited(wanted[0], excerpts) if len(wanted) == 1 else f"{len(wanted):,} quotes"

    words: dict[str, Any] = entry | {
        **{name: point(entry.get(name)) for name in ("point", "into", "parent")},
        "position": POSITION_NAMES.get(entry.get("position", "")),
        "stance": (POSITION_NAMES | {"none": "neither side"}).get(entry.get("stance", "")),
        "points": ", ".join(map(point, entry.get("points", []))),
        "quotes": quotes(entry.get("quotes", [])),
        "quote": quotes([entry["quote"]]) if entry.get("quote") else "every quote",
        "comment": _cited(entry["comment"], excerpts) if "comment" in entry else "",
        "topic": _quoted(entry.get("topic") or ""),
    }
    words["subject"] = next(
        (words[one] for one in ("point", "parent", "topic") if entry.get(one)), ""
    )
    switch, reversal = REVERSALS.get(entry["action"], ("action", ""))
    return (WORDINGS[entry["action"]] if entry[switch] else reversal).format_map(words)


def _cited(reference: Reference, excerpts: Unedited | None) -> str:
    """Cite a comment or a quote by its id or its row, with its first words and its question."""
    is_quote = "comment" in reference
    comment = reference["comment"] if is_quote else reference
    row, excerpt = comment.get("row"), ""
    if excerpts is not None:
        with suppress(InputError):
            number = references.find_comment(excerpts, comment)
            row, text = excerpts.shown_row(number), excerpts.comments[number].text
            if is_quote:
                text = excerpts.text_of[references.find_quote(excerpts, reference)]
            excerpt = f" ({_quoted(text)})"
    place = f"comment {comment['id']}" if "id" in comment else f"row {row}" if row else "a comment"
    return f"{'a quote from ' * is_quote}{place}{excerpt} on {_quoted(comment['topic'])}"


def _quoted(text: str) -> str:
    short = textwrap.shorten(text, QUOTED_CHARACTERS, placeholder="…")
    return f"“{short if short != '…' else text[:QUOTED_CHARACTERS] + '…'}”"
