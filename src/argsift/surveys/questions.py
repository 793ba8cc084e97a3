"""What each topic asks: whether it has sides, and the claim that they are sides of."""

import re
from typing import NamedTuple

import pandas as pd

from argsift.text.languages import ENGLISH

# "Q1 - ", "3. ", "Question 2a: "
CODE = re.compile(r"^\s*(?:(?:question|q)\s*\d[\w.]*\s*[-–:.)]*|\d+[a-z]?[.):])\s+", re.IGNORECASE)
MULTILINGUAL_FROM = 0.1  # the share of comments

_CLAUSE = r"(?:^|[.?!:,]\s+)"
_WH = r"(?:in |to |for )?(?:what|which|how|why|where|when|who)\b"
_AUXILIARY = r"(?:do|does|did|is|are|was|were|has|have|would|will|can|could|should|shall|must)"
_REQUEST = r"(?:please|tell us|describe|explain|suggest|list (?:the|any|your))\b"
# The first rule that a topic matches says whether it has sides. With none, it is a subject or a
# proposal, which has.
_RULES = [
    (r"^(?:why|which)\b.*\?", False),
    (r"^what (?:do you think|(?:is|are) your \w+) (?:of|about|on) |^how do you feel about ", True),
    (r"^(?:to what (?:extent|degree)|how (?:much|far|strongly)) (?:do|would) you ", True),
    (r"\b(?:for (?:or|and) against|pros and cons|agree or disagree|support or oppose)\b", True),
    (r"^(?:(?:is|are) there|(?:do|would) you (?:have|like to \w+)) any|^any(?:thing)? .*\?", False),
    (
        rf"^(?:[^?]*[.!:]\s+)?{_AUXILIARY}(?:n't)? (?!you {_REQUEST})",
        True,
    ),
    (rf"{_CLAUSE}{_WH}(?:.*\?|(?: \w+){{0,3}} {_AUXILIARY} (?:you|we)\b| to )", False),
    (
        rf"{_CLAUSE}(?:\w+ you )?{_REQUEST}",
        False,
    ),
    (
        r"^(?:(?:any|other|further|additional|general|your) )*(?:comments?|feedback|suggestions?"
        r"|ideas|responses?|answers?|text|reasons?|remarks?)(?:\W*$| for )",
        False,
    ),
]


class Question(NamedTuple):
    text: str  # the claim that texts are judged against
    sides: bool
    reason: str  # why it has sides, or none
    multilingual: bool  # whether enough is not in English to need the multilingual encoder


def question_of(
    topic: str, comments: pd.DataFrame, sides: str, closed_question: str | None = None
) -> Question:
    """`closed_question` heads the closed answers, if `topic` is only a text column's header."""
    claim = CODE.sub("", topic) or topic
    if closed_question and _is_open(claim):
        claim = CODE.sub("", closed_question) or closed_question
    foreign = (comments["language"] != ENGLISH).mean() if len(comments) else 0.0
    if sides != "auto":
        has_sides, reason = sides == "yes", f"--sides is {sides}"
    elif comments[["closed_answer", "label"]].notna().to_numpy().any():
        has_sides, reason = True, "positions were given"
    elif foreign > 0.5:
        has_sides, reason = False, "most of the text is not in English"
    elif _is_open(claim):
        has_sides, reason = False, "it reads as an open question"
    else:
        has_sides, reason = True, "it reads as a subject, a proposal or a yes/no question"
    return Question(claim, has_sides, reason, bool(foreign >= MULTILINGUAL_FROM))


def _is_open(wording: str) -> bool:
    wording = wording.replace("’", "'").strip()
    for pattern, has_sides in _RULES:
        if re.search(pattern, wording, re.IGNORECASE):
            return not has_sides
    return False
