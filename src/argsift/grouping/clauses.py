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
    r";\s|\s[-–—]+\s|—|,?\s(?P<word>and|but|because(?! of)|so(?= (?:that|it|they|we|the)\b)|which"
    r"|especially|as(?= (?:it|they|we|there)\b)|since(?= (?:it|they|we|there)\b))\s"
    r"|,\s(?=\w+ing\b)",
    re.IGNORECASE,
)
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
DANGLING = re.compile(r"\b(?:is|are|be|the|a|to|of|not|just|only|simply|more|up)$", re.IGNORECASE)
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
        if QUALIFIED.search(before) or not FINITE_VERB.search(before):
            continue
        # What comes before "but" is conceded, and not the writer's point.
        if word != "but" and not DANGLING.search(before) and " but " not in before:
            candidates.append(before)
        verb = FINITE_VERB.search(" ".join(after.split()[:5]))
        follows_a_list = word == "and" and not boundary[0].startswith(",")
        if verb and verb.start() and word not in ("which", "especially") and not follows_a_list:
            candidates.append(after)
    clauses = [clause for clause in candidates[1:] if len(clause.split()) >= MIN_WORDS]
    return list(dict.fromkeys(map(_tidied, [whole, *clauses])))


def _tidied(text: str) -> str:
    text = text.strip(" ,;•*-–") or text
    return text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")
