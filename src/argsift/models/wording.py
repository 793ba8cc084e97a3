"""Putting a typed topic and a typed sentence into the form that the classifier knows."""

import html
import re
from typing import NamedTuple

SUPPORT = "We should support "
# Tells the model that "this" or "the plan" in a sentence means a ban, and not the subject.
NOT_A_BAN = ", not a ban"

_AGAINST = (
    "ban|abolish|abandon|prohibit|outlaw|forbid|end|stop|scrap|cancel|eliminate|repeal|oppose"
    "|reject|criminali[sz]e|phase out|get rid of|fight against|fight(?! for)"
)
_OTHER_VERBS = (
    "adopt|allow|build|close|cut|demolish|expand|extend|increase|introduce|keep|legali[sz]e|limit"
    "|lower|make|merge|privati[sz]e|protect|raise|reduce|remove|replace|require|restrict|sell"
    "|subsidi[sz]e"
)
_ACTORS = "city|company|council|country|county|government|school|state|town|university"
_VERB = f"(?:{_AGAINST}|{_OTHER_VERBS})"
# "Close the pier to anglers" is a ban; "close the pier to save money" is not.
_PURPOSE = rf"(?:{_VERB}|save|help|pay|fund|prevent|avoid|improve|create|free|balance|let|tackle)\b"
_SOMEONE = r"(?:the |all )?(?:[\w-]+ )?(?:\w+s|traffic|public)"
_TO_SOMEONE = rf"to (?!{_PURPOSE})({_SOMEONE})(?: (?:on|at|in|during|to) .+)?"
_NOT_COMMANDS = r"cancel culture|stop signs?|end users?"
_BANNED = (
    "banned|abolished|abandoned|prohibited|outlawed|forbidden|ended|stopped|scrapped|cancell?ed"
    "|eliminated|repealed|phased out|(?:made )?illegal|a crime|a criminal offen[cs]e"
)
_BANNING = (
    "(?:ban|moratorium) on|(?:abolition|prohibition) of|(?<=an )end to|banning|abolishing"
    "|abandoning|prohibiting|outlawing|ending|stopping|scrapping|phasing out|getting rid of"
)
_IS_A_CLAUSE = re.compile(
    r"\b(should|shouldn't|must|ought|is|are|was|were|will|would|can|could|do|does|has|have|needs?"
    r"|causes|harms|helps|hurts|improves|kills|makes|reduces|saves)\b(?! of\b)",
    re.IGNORECASE,
)
_TO_STATEMENT = [
    (r"(?:do|would) you (?:support|back|favou?r|want|agree with) (.+)", r"\1"),
    (r"are you (?:in favou?r of|for or against|for) (.+)", r"\1"),
    (r"(?:what do you think|how do you feel|what are your views) (?:of|about|on) (.+)", r"\1"),
    (r"do you (?:agree|think|believe) (?:or disagree )?(?:that )?(.+)", r"\1"),
    (r"(?:should|shouldn't|shall) (?:we|i|you) (.+)", r"We should \1"),
    (rf"should(?:n't)? ((?:the |an? )?+.+?) ((?:not )?(?:be|have|{_VERB}) .+)", r"\1 should \2"),
    (rf"should (the (?:{_ACTORS})) (.+)", r"\1 should \2"),
    (r"we (?:must|need to|ought to|have to) (.+)", r"We should \1"),
    (rf"(?!.* should |{_NOT_COMMANDS})({_VERB} (?!(?:of|on|in|for|and|to)\b).+)", r"We should \1"),
]
_TO_OPPOSITE = [
    (r"(.+?) (?:should not|should never|shouldn't|must not) (.+)", r"\1 should \2"),
    (r".+? should (?:ban|prohibit|stop) (.+?) from (\w+ing\b.*)", SUPPORT + r"\1 \2"),
    (rf".+? should close (.+?) {_TO_SOMEONE}", SUPPORT + r"\2 in \1"),
    (rf"(.+?) should be closed {_TO_SOMEONE}", SUPPORT + r"\2 in \1"),
    (r".+? should ban (?!\w+ing )(.+?) from (.+)", SUPPORT + r"\1 in \2"),
    (rf"(.+?) should be (?:{_BANNED}) from (\w+ing\b.*)", SUPPORT + r"\1 \2"),
    (rf"(.+?) should be (?:{_BANNED}) from (.+)", SUPPORT + r"\1 in \2"),
    (rf".+? should (?:{_AGAINST}) (?!and |.* and {_VERB} )(.+)", SUPPORT + r"\1"),
    (rf"(.+?) (?:should|must) be (?:{_BANNED})\b(.*)", SUPPORT + r"\1\2"),
    (rf"{SUPPORT}(?:an? |the )?(?:{_BANNING}) (.+)", SUPPORT + r"\1"),
]


class Claim(NamedTuple):
    text: str
    flipped: bool  # whoever is for the claim is against the topic as typed


def as_claim(topic: str) -> Claim:
    """A subject, motion or question as a statement, with a plain ban or negation taken out.

    A small model often loses a negation, so the common ones are undone here and the sides
    swapped afterwards. Other wordings go to the model as they are.
    """
    topic = _plain(topic).replace("’", "'")
    text = topic.rstrip("?.! ")
    for pattern, statement in _TO_STATEMENT:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            text = found.expand(statement)
    if not _IS_A_CLAUSE.search(text):
        text = SUPPORT + text
    text = re.sub(rf"^(We should (?:support )?)((?:an?|the|{_VERB}) )", _lowered, text, flags=re.I)
    flipped = False
    for pattern, opposite in _TO_OPPOSITE:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            text, flipped = found.expand(opposite), not flipped
    if flipped and text.startswith(SUPPORT):
        # What a ban is for ("to cut pollution") is no purpose of the thing banned.
        text = (
            re.sub(
                r"(?<!plan)(?<!plans) to (?:cut|reduce|save|prevent|improve|tackle) .+", "", text
            )
            + NOT_A_BAN
        )
    return Claim(f"{text[0].upper()}{text[1:]}.", flipped)


def as_topic(topic: str) -> str:
    """The topic in its own words, with only its spacing and capitals evened out."""
    return as_sentence(topic.replace("’", "'"))


def subject(topic: str) -> str:
    return bare_subject(as_claim(topic).text)


def bare_subject(claim: str) -> str:
    return (
        claim.removeprefix(SUPPORT).removeprefix("We should ").rstrip(".").removesuffix(NOT_A_BAN)
    )


def as_sentence(text: str) -> str:
    """Evens out what differs between corpora and between typists, and says nothing of stance."""
    text = _plain(html.unescape(text).replace("[REF]", ""))
    text = re.sub(r" (?=[,.;:!?%)]|['’](?:s|re|ve|ll|d|m)\b|n['’]t\b)|(?<=[($]) ", "", text)
    return text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")


def _lowered(found: re.Match[str]) -> str:
    return found[1] + found[2].lower()


def _plain(text: str) -> str:
    text = " ".join(text.split())
    capitals = sum(map(str.isupper, text))
    shouted = " " in text and capitals > 2 * sum(map(str.islower, text))
    return re.sub(r"\bi\b", "I", text.lower()) if shouted else text
