"""Cells that stand in for an answer, and why each kind is skipped."""

import re
from functools import lru_cache

BLANK = "blank text"
NO_ANSWER = "no answer"
ATTACHED = "refers to an attachment, which was not read"
ELSEWHERE = "refers to another answer"
CLOSED_ONLY = "a closed answer with no text"
MERGED = "merged with the cell above"
CELL_ERROR = "the spreadsheet shows the error"

LONGEST_PLACEHOLDER = 100  # characters
_ERRORS = re.compile(r"#(?:NAME\?|(?:VALUE|REF|NUM|NULL|DIV/0|SPILL|CALC|ERROR)!|N/A)|Err:\d{3}")
_PLEASE_SEE = r"(?:(?:please|pls) )?(?:see|find|refer to|as per|as) (?:(?:the|my|our) )?"
_PAPER = r"(?:(?:file|document|letter|comment|response|submission|pdf)(?:s| s)?)"
# Matched against the cell's words in lower case. "None", "Nothing" and "Don't know" are answers.
_KINDS = {
    NO_ANSWER: re.compile(
        r"n a|not (?:answered|provided|applicable|given|supplied|specified)|unanswered|skipped"
        r"|no (?:answer|response|reply)(?: given| provided)?|(?:left )?blank|null|nan"
        r"|no (?:further |other |additional )?comments?(?: to (?:make|add))?"
        r"|respondent skipped this question|prefer not to (?:say|answer)"
    ),
    ATTACHED: re.compile(
        rf"(?:{_PLEASE_SEE})?(?:{_PAPER} (?:is |are )?)?(?:attached|enclosed|uploaded|attachments?)"
        rf"(?: {_PAPER})?(?: for (?:(?:my|our) )?(?:full )?(?:{_PAPER}|details))?"
        r"(?: thanks| thank you)?"
    ),
    ELSEWHERE: re.compile(
        rf"(?:{_PLEASE_SEE}|same as )(?:(?:answer|response|comment)s? (?:to )?)?"
        r"(?:above|below|before|q(?:uestion)? ?\d+[a-z]?|(?:previous|earlier)"
        r"(?: (?:answer|response|comment|question)s?)?)"
    ),
}


def reason_to_skip(cell: str) -> str | None:
    """None for a real answer."""
    cell = cell.strip()
    return _reason(cell) if len(cell) <= LONGEST_PLACEHOLDER else None


@lru_cache(maxsize=4096)
def _reason(cell: str) -> str | None:
    if not cell.strip("\u200b\ufeff"):
        return BLANK
    if _ERRORS.fullmatch(cell):
        return f"{CELL_ERROR} {cell}"
    # Qualtrics writes -99 for a question that was seen and left.
    if cell == "-99" or not cell.strip("-–—_.,/\\*?'\" "):
        return NO_ANSWER
    words = " ".join(re.findall(r"[^\W_]+", cell.lower()))
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(words)), None)
