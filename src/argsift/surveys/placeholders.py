"""Cells that only stand in for an answer.

Each pattern is a fixed formula that must be the whole cell. What a sentence means is left to the
models.
"""

import re
from functools import lru_cache

BLANK = "blank text"
NO_ANSWER = "no answer"
ATTACHED = "refers to an attachment, which was not read"
ELSEWHERE = "refers to another answer"
CLOSED_ONLY = "a closed answer with no text"
REMOVED = "the text was deleted or redacted"
NOT_LANGUAGE = "encoded data, and not language"
MERGED = "merged with the cell above"
CELL_ERROR = "the spreadsheet shows the error"

# What an answer to an open question is, in the column `answer_kind`.
TEXT, NOTHING, DONT_KNOW, NO_COMMENT = "text", "nothing", "dont_know", "no_comment"

LONGEST_PLACEHOLDER = 160  # characters
_ERRORS = re.compile(r"#(?:NAME\?|(?:VALUE|REF|NUM|NULL|DIV/0|SPILL|CALC|ERROR)!|N/A)|Err:\d{3}")
_REMOVED = re.compile(
    r"[\[<(*]+ ?(?:\w+ )?(?:deleted|removed|redacted|withheld|hidden|withdrawn)"
    r"(?: [\w ]+)?[\]>)*]+\.?"
    r"|redacted|this (?:comment|post|message) (?:was|has been) (?:deleted|removed)"
    r"(?: by [\w ]+)?\.?",
    re.IGNORECASE,
)
_PLEASE_SEE = (
    r"(?:(?:please|pls|kindly) )?(?:see|find|read|refer to|as per|as) (?:(?:the|my|our) )?"
)
_PAPER = (
    r"(?:(?:file|document|letter|comment|response|submission|pdf|note|paper|statement|report"
    r"|representation|objection|view|feedback|contribution|testimony|correspondence)(?:s| s)?)"
)
_A_PAPER = rf"(?:(?:the|my|our|an?|full|detailed|written|formal|position|cover|\w+ s) )*{_PAPER}"
_ATTACHED = r"(?:at+ach(?:ed|e?ments?)|enclos(?:ed|ures?)|uploaded)"
# Whose it is or what it is about, in words that say nothing for or against.
_WHOSE = (
    r"(?: (?:from|of|by|on behalf of|for|on|regarding|re|with)"
    r"(?: (?!(?:is|are|will|would|should|because|but|which|that|why|not)\b)\w+){1,10})?"
)
# Matched against the cell's words in lower case. "None", "Nothing" and "Don't know" are answers.
_KINDS = {
    NO_ANSWER: re.compile(
        r"n a|not (?:answered|provided|applicable|given|supplied|specified)|unanswered|skipped"
        r"|no (?:answer|response|reply)(?: given| provided)?|(?:left )?blank|null|nan"
        r"|no (?:further |other |additional )?comments?(?: to (?:make|add))?"
        r"|respondent skipped this question|prefer not to (?:say|answer)"
    ),
    ATTACHED: re.compile(
        rf"(?:(?:{_PLEASE_SEE})(?:{_A_PAPER} )?{_ATTACHED}(?: {_A_PAPER})?{_WHOSE}"
        rf"|{_A_PAPER} (?:(?:is|are|can be found) )?(?:(?:set out )?in the )?"
        rf"{_ATTACHED}(?: {_PAPER})?"
        rf"|{_ATTACHED}(?: {_PAPER})?|attached (?:is|are|please find) {_A_PAPER}{_WHOSE}"
        rf"|(?:i|we) (?:have )?(?:attach|enclose|upload)(?:e?d)? {_A_PAPER})"
        r"(?: thanks| thank you)?"
    ),
    ELSEWHERE: re.compile(
        rf"(?:{_PLEASE_SEE}|same as )(?:(?:answer|response|comment)s? (?:to )?)?"
        r"(?:above|below|before|q(?:uestion)? ?\d+[a-z]?|(?:previous|earlier)"
        r"(?: (?:answer|response|comment|question)s?)?)"
    ),
}
_BARE_ANSWERS = {
    NOTHING: re.compile(
        r"(?:no|none|nothing|nil|nope|zero)(?: at all| really| whatsoever)?"
        r"|nein|nichts|keine|non|rien|aucune?|ras|nada|ningun[oa]|niente|nessuno|nee|niets|geen"
    ),
    DONT_KNOW: re.compile(
        r"(?:i )?(?:do not|don t|dont) know|dunno|idk|dk|not sure|unsure|no (?:idea|opinion)"
        r"|(?:ich )?wei(?:ß|ss) nicht|keine ahnung|(?:je )?ne sais pas|nsp|no s[eé]|non so"
    ),
    NO_COMMENT: re.compile("na"),
}
_NONE_AND_WHY = re.compile(r"(?:none|nothing)(?: at all)? ?[,;–—-] (?:it|as|because|i|we)\b", re.I)
# A closed question can offer these, so they are answers there.
_OFFERED = re.compile(r"n a|not applicable|no comments?|prefer not to (?:say|answer)")
_ANONYMOUS = re.compile(r"anon(?:ym\w*)?(?: user)?|unknown|guest|none|na|deleted")


def reason_to_skip(cell: str) -> str | None:
    """Return why a cell of a text column is no comment, or None if it is one."""
    cell = cell.strip()
    return _reason(cell) if len(cell) <= LONGEST_PLACEHOLDER else None


def bare_answer(text: str) -> str | None:
    """Return the kind of an answer that is only "None" or "Don't know", or else None."""
    if _NONE_AND_WHY.match(text):
        return NOTHING
    words = _words(text) if len(text) <= LONGEST_PLACEHOLDER else ""
    return next((kind for kind, pattern in _BARE_ANSWERS.items() if pattern.fullmatch(words)), None)


def is_unanswered(cell: str) -> bool:
    """Say whether a cell of a closed question holds no answer."""
    reason = reason_to_skip(cell)
    return reason not in (None, ATTACHED, ELSEWHERE) and not _OFFERED.fullmatch(_words(cell))


def is_anonymous(cell: str) -> bool:
    """Say whether a cell of ids or names stands for nobody in particular."""
    # An id may be any number, also the -99 that stands for no answer.
    if any(map(str.isdigit, cell)):
        return False
    return bool(reason_to_skip(cell) or _ANONYMOUS.fullmatch(_words(cell)))


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


@lru_cache(maxsize=4096)
def _reason(cell: str) -> str | None:
    if not cell.strip("\u200b\ufeff"):
        return BLANK
    if _ERRORS.fullmatch(cell):
        return f"{CELL_ERROR} {cell}"
    # Qualtrics writes -99 for a question that was seen and left.
    if cell == "-99" or not cell.strip("-–—_.,/\\*?'\" "):
        return NO_ANSWER
    if _REMOVED.fullmatch(cell):
        return REMOVED
    # After a colon or a full stop, "See attached" may go on to say something.
    if re.search(r"[:;.!] +(?!thank)\w+ \w", cell, re.IGNORECASE):
        return None
    words = _words(cell)
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(words)), None)
