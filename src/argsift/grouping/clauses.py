"""The parts of a sentence that could stand alone as a name, in the writer's own words."""

import re

from argsift.models.model import distinct_sentences
from argsift.text.languages import ENGLISH
from argsift.text.lines import MARKER

OPENING = re.compile(
    r"^(?:(?:and|but|so|also|yet|plus|however|moreover|furthermore|additionally|besides|therefore"
    r"|actually|clearly|obviously|sadly|simply put|of course|in fact|after all"
    r"|thus|finally|firstly|secondly|thirdly|lastly|overall|honestly|personally|basically|frankly"
    r"|ultimately|unfortunately|in addition|in my (?:opinion|view)|for (?:example|instance))"
    r"(?! (?:many|much|far|few|that)\b),? "
    r"|(?:yes|no|well|first|second|third|again|negative|positive|pros?|cons?)\s?[,:–-] ?"
    r"|because (?!of)"
    r"|I (?:\w+ly |do |also |just )?(?:think|believe|feel like|feel that)(?! (?:of|about|in|so)\b)"
    r"(?: that(?! (?:is|was|would|will)\b))?,? )+",
    re.IGNORECASE,
)
BOUNDARY = re.compile(
    r"[;:]\s|(?<=[a-z]{3})[.!]\s|\s[-–—]+\s|—|,\s(?=\w+ing\b)"
    r"|,?\s(?P<word>and|but|because(?! of)|therefore|which|especially"
    r"|so(?= (?:that|it|they|their|we|the)\b)|(?:as|since)(?= (?:it|they|we|there)\b))\s",
    re.IGNORECASE,
)
GIVES_A_REASON = ("because", "as", "since")
FINITE_VERB = re.compile(
    r"\b(?:is|are|was|were|will|would|can|cannot|could|should|must|might|has|have|had|does|do"
    r"|needs?|helps|makes|gives|causes|\w+n['’]t|(?:it|that|there)['’]s)\b",
    re.IGNORECASE,
)
# After these, a part of the sentence does not say what the whole does.
QUALIFIED = re.compile(
    r"\b(?:if|unless|although|though|while|whilst|when|whether|between|both|either|not only"
    r"|not just|just because|says?|said|claims?|argues?|doubt|myth|nonsense|not true"
    r"|\w*(?:not|n['’]t) (?:think|believe|agree|mean))\b|[\"“(]",
    re.IGNORECASE,
)
DANGLING = re.compile(
    r"\b(?:is|are|was|were|be|the|a|to|of|not|just|only|simply|more|up"
    r"|can|cannot|could|should|will|would|may|might|must|has|have|does|do)$",
    re.IGNORECASE,
)
MIN_WORDS = 3


def clauses_of(text: str, language: str) -> list[str]:
    """List the sentence, and then the clauses that say what it does."""
    if marker := MARKER.match(text):
        text = text[marker.end() :]
    whole = str(distinct_sentences([text])[1][0])
    if language != ENGLISH:
        return [_tidied(whole)]
    whole = (OPENING.sub("", whole) or whole).replace(" also ", " ")
    candidates = [whole]
    for boundary in BOUNDARY.finditer(whole) if not whole.endswith("?") else []:
        before, after = whole[: boundary.start()], OPENING.sub("", whole[boundary.end() :])
        word = (boundary["word"] or "").lower()
        if QUALIFIED.search(before):
            continue
        verb = FINITE_VERB.search(" ".join(after.split()[:-1][:5]))
        # With no comma and no verb of its own, what follows "and" is the rest of a list.
        ends_a_list = word == "and" and not boundary[0].startswith(",")
        # What comes before "but" is conceded, and not the writer's point.
        is_conceded = word == "but" or " but " in before
        is_whole = FINITE_VERB.search(before) and not DANGLING.search(before)
        if is_whole and not is_conceded and (verb or not ends_a_list):
            candidates.append(before)
        has_subject = word in GIVES_A_REASON or (verb and verb.start() and not ends_a_list)
        if has_subject and word not in ("which", "especially"):
            candidates.append(after)
    clauses = [clause for clause in candidates[1:] if len(clause.split()) >= MIN_WORDS]
    return list(dict.fromkeys(map(_tidied, [whole, *clauses])))


def _tidied(text: str) -> str:
    text = text.strip(" ,;•*-–") or text
    return text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")
