"""Two things that a text's words say outright: that it is only a verdict, or that it has none.

Neither decides a side. That is left to the classifier.
"""

import re

from argsift.text.languages import ENGLISH
from argsift.text.words import stem

WORD = re.compile(r"[^\W_]+")
MAX_VERDICT_WORDS = 30
_FUNCTION_WORDS = """
a about again all am an and any are as at be been being but by can cannot could couldn d did do does
doesn don for from go has have i if in is isn it its just like ll m me must my no not of on one or
our out please re really s see shall should shouldn so such t than thank thanks that the there
these this those to up us ve very was we what why will with won would wouldn you your"""
_VERDICT_WORDS = """
absolute absolutely adopt against agree agreed agreement ahead alone amazing appalling applaud
approval approve awful back bad balance best brilliant categorically certainly complete completely
course crazy dead deeply definitely disagree disapprove disgrace disgraceful dreadful emphatically
endorse entirely ever excellent express fantastic favor favour fine firmly full fully good great
hate hell horrible hugely idiotic indeed joke leave love ludicrous mad madness more negative never
nonsense nope object objection objections oh ok okay oppose opposed opposition overall overdue
positive reconsider register reject rejected ridiculous right rubbish say scrap silly simply strong
strongest strongly stupid support supported supportive supports sure terrible terms think thought
total totally urge utter utterly vehemently view voice vote want way welcome wholeheartedly wish
withdraw wonderful write writing wrong yeah yep yes 1 100"""
_PROPOSAL_WORDS = """
application ban bill change changes closure council decision idea ideas motion move plan plans
policy proposal proposals proposed regulation rule scheme suggestion"""
NO_REASON = frozenset(f"{_FUNCTION_WORDS} {_VERDICT_WORDS} {_PROPOSAL_WORDS}".split())
UNDECIDED = re.compile(
    r"\b(?:i'?m|i am|we are|we're|i feel|i remain|still|very|a bit)(?: \w+)? "
    r"(?:torn|undecided|conflicted|ambivalent|neutral|on the fence|in two minds|of two minds)\b"
    r"|\bmixed (?:feelings|views|opinions?)\b|\bcan see both sides\b"
    r"|\b(?:can't|cannot|haven't|have not) (?:decided?|ma[dk]e up my mind)(?= yet| either|[.!]|$)"
    r"|\bneither (?:support|agree|for)\b.{0,20}\bn?or (?:oppose|object|disagree|against)\b"
    r"|(?:^|[.!?] )(?:i'?m |i am |i )?(?:really |still )?"
    r"(?:not sure|unsure|undecided|neutral|torn|maybe|don'?t know|do not know|hard to say)"
    r"(?: yet| really| either way)?(?:[.!]|$)"
)


def is_bare_verdict(sentence: str, topic: str) -> bool:
    """Whether it gives no reason: each word is the topic's, or one that verdicts are made of."""
    words = WORD.findall(sentence.casefold())
    if len(words) > MAX_VERDICT_WORDS:
        return False
    others = {stem(word, ENGLISH) for word in words if word not in NO_REASON}
    return others <= {stem(word, ENGLISH) for word in WORD.findall(topic.casefold())}


def says_undecided(comment: str) -> bool:
    return bool(UNDECIDED.search(" ".join(comment.casefold().replace("’", "'").split())))
