"""The claims in a sentence that could name a point, and how well each would read as a name."""

import re

from argsift.grouping.clauses import clauses_of
from argsift.text.letters import without_courtesies
from argsift.text.masking import holds_personal_details
from argsift.text.words import word_count

BEST_WORDS, MOST_WORDS = 10, 24
OBSCENE = re.compile(
    r"\b(?:\w*f[u*]+c?k\w*|\w*sh[i*]t(?:e|s|ty|hole|show)?|crap\w*|damn\w*|(?:dumb|jack)?ass(?:holes?)?"
    r"|arse(?:holes?)?|bitch\w*|bastards?|bollocks|cunts?|piss\w*|wank\w*|twats?|bloody|wtf"
    r"|idiot\w*|moron\w*|stupid\w*|dumb|retard\w*|sucks?|screw(?:ed|ing))\b|\w\*{2,}",
    re.IGNORECASE,
)
CUT_OFF = re.compile(
    r"(?:\.\.\.|…|[:,]|\b(?:the|a|an|of|and|or|but|because|than|such as|e\.g|i\.e|Mr|Mrs|Dr)\W*)$"
)
LEANS_ON_CONTEXT = re.compile(
    r"\W*(?:or|then|which|they|their|these|those|that|he|she|his|her|such|otherwise|instead|as"
    r"|on the other hand|if|when|even|except|not only|like|for|with|here|the (?:former|latter))\b",
    re.IGNORECASE,
)
# These mostly stand for the topic, which the reader knows.
OPENS_WITH_PRONOUN = re.compile(r"\W*(?:it|this)\b", re.IGNORECASE)
PERSONAL = re.compile(r"\b(?:I|[Mm]y|me|[Yy]our?)\b")
JOINED_CLAUSE = re.compile(r",|\b(?:because|but|although|however|therefore)\b|\d+")
ASIDE = re.compile(r"[\"“”()\[\]!;]|\.\.|\s[-–—]+\s|\. \w|: |\b[A-Z]{5,}\b")


def claims_in(text: str, language: str) -> list[str]:
    """List the sentence and its clauses, as far as a report could print them as a heading."""
    return [
        claim
        for claim in clauses_of(without_courtesies(text), language)
        if any(map(str.isalpha, claim))
        and word_count(claim) <= MOST_WORDS
        and not (OBSCENE.search(claim) or CUT_OFF.search(claim) or holds_personal_details(claim))
    ]


def wording_penalty(claim: str, has_sides: bool) -> float:
    """Say what a claim loses as a name, on the scale of cosine similarity."""
    words = word_count(claim)
    fewest = 4 if has_sides else 2  # a theme can be a noun, but an argument needs a verb
    return (
        0.015 * max(words - BEST_WORDS, 0)
        + 0.04 * max(fewest - words, 0)
        + 0.15 * bool(LEANS_ON_CONTEXT.match(claim))
        + 0.03 * bool(OPENS_WITH_PRONOUN.match(claim))
        + 0.08 * bool(PERSONAL.search(claim))
        + 0.06 * bool(ASIDE.search(claim))
        + 0.03 * len(JOINED_CLAUSE.findall(claim))
        + 0.25 * ("?" in claim)
    )
