"""What each topic asks: whether it has sides, and the claim that they are sides of."""

import re
from typing import NamedTuple

import pandas as pd

from argsift.documents.language import ENGLISH

# "Q1 - ", "3. ", "Question 2a: "
CODE = re.compile(r"^\s*(?:(?:question|q)\s*\d[\w.]*\s*[-–:.)]*|\d+[a-z]?[.):])\s+", re.IGNORECASE)
ASKS_FOR_A_SIDE = re.compile(
    r"(?:^|[.?!:,]\s+)(?:should|shouldn't|shall|must|ought)\b"
    r"|\b(?:do|would|don't) you (?:\w+ly )?(?:agree|disagree|support|oppose|object|approve|back"
    r"|favou?r)\b|\byou (?:agree or disagree|support or oppose)\b"
    r"|\bare you (?:in favou?r|for|against)\b"
    r"|\bfor (?:or|and) against\b|\bpros and cons\b"
    r"|^what (?:do you think|are your (?:views|thoughts)|is your (?:view|opinion)) (?:of|about|on) "
    r"|^how do you feel about ",
    re.IGNORECASE,
)
IS_OPEN = re.compile(
    r"(?:^|[.?!:,]\s+)(?:(?:in |to |for )?(?:what|which|how|why|where|when|who)|please|tell us"
    r"|describe|explain|list|suggest|any(?:thing)?|(?:is|are) there any\w*|do you have any\w*)\b"
    r"|^(?:(?:other|further|additional|general|your) )?(?:comments?|feedback|suggestions?|ideas"
    r"|responses?|answers?|text|reasons?|remarks?)\W*$",
    re.IGNORECASE,
)


class Question(NamedTuple):
    text: str  # the claim that texts are judged against
    sides: bool
    reason: str  # why it has sides, or none
    multilingual: bool  # whether enough is not in English to need the multilingual encoder


MULTILINGUAL_FROM = 0.1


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
    # "What should we build?" and "Why do you support it?" are open, whatever follows.
    return bool(IS_OPEN.search(wording)) and (
        not ASKS_FOR_A_SIDE.search(wording) or bool(re.match(r"(?i)why|which", wording))
    )
