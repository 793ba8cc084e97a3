"""The parts of a letter that are its form and not its content: the greeting and the closing."""

import re

GREETING = (
    r"^\W*(?:dear|hello|hi|good (?:morning|afternoon|evening)|to whom it may concern)\b"
    r"(?:(?:[^,:\n.]|(?<=\b\w\w)\.|(?<=\bMrs)\.){0,60}[,:]|(?: [\w/-]+\.?){0,4}$)"
)
THANKS = (
    r"\b(?:many thanks|thank you|thanks)(?: \w+){0,2} for [^.!,\n]{0,80}"
    r"\b(?:consider|time|opportunit|attention|read|listen)[^.!,\n]{0,80}[.!]?"
    r"|(?:^|(?<=[.!,] ))(?:many thanks|thank you|thanks)\W*$"
)
CLOSING = (
    r"^(?:yours|sincerely|respectfully|(?:kind |best |warm )?regards|best wishes)(?: \w+ly)?"
    r"(?:,.{0,60})?\W*$"
)
COURTESY = re.compile("|".join([GREETING, THANKS, CLOSING]), re.IGNORECASE | re.MULTILINE)


def without_courtesies(text: str) -> str:
    return COURTESY.sub(" ", text).strip()


def is_closing(line: str) -> bool:
    return bool(re.match(CLOSING, line, re.IGNORECASE))
