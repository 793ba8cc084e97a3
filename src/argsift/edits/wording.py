"""Each entry of the log as a sentence, in the words of the app's buttons."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from argsift.edits import references
from argsift.edits.actions import ACTIONS
from argsift.edits.log import REGROUP, Entry
from argsift.edits.references import Reference
from argsift.edits.state import Unedited, words_in
from argsift.errors import InputError
from argsift.stances import POSITION_NAMES

QUOTED_CHARACTERS = 60


def describe(entry: Entry, excerpts: Unedited | None = None, unquotable: Sequence[str] = ()) -> str:
    """Word the entry. Comments are quoted only from `excerpts`, and `unquotable` texts never."""
    if entry["action"] == REGROUP:
        return "Group the points afresh"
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
    action = ACTIONS[entry["action"]]
    if action.reversal and not entry[action.reversal[0]]:
        return action.reversal[1].format_map(words)
    return action.wording.format_map(words)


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
