"""The items of a list within one sentence, such as "noise; fumes; longer trips".

An item must say the same by itself as it did in the list. In doubt, the sentence stays whole.
"""

import re

from argsift.text.lines import Span, trimmed
from argsift.text.words import word_set

MOST_WORDS_BETWEEN_SEMICOLONS = 12
MOST_WORDS_BETWEEN_COMMAS = 3
LONGEST_COMMA_LIST = 200  # characters

# These reach over the items that follow: "less noise, fumes" does not complain of fumes.
GOVERNING = word_set(
    """no not never without less fewer lower more better reduce reduces reduced cut cuts stop stops
    ban bans avoid avoids prevent prevents end ends lack need needs want don't doesn't won't can't
    isn't cannot kein keine weniger ohne nicht pas moins sans menos sin"""
)
LINKING = word_set(
    """or nor but however therefore thus hence so yet otherwise instead although though because if
    unless when while whereas then which since as"""
)
CLAUSE_WORDS = word_set(
    """i i'm we you he she it it's they this that that's there is are was were be will would can
    could should must do does did has have had"""
)
ASIDES = word_set(
    """yes no ok okay well oh please thanks thank sorry sadly unfortunately honestly frankly
    obviously absolutely definitely maybe perhaps really again now also overall agree disagree dear
    example instance hi hello regards sincerely yours ja nein danke bitte oui non merci sí
    gracias"""
)


def list_items(text: str, sentence: Span, language: str, is_whole_passage: bool) -> list[Span]:
    """The sentence itself, unless it is a list. Commas make one only in a line of its own."""
    start, end = sentence
    written = text[start:end]
    items: list[Span] = []
    if ";" in written:
        items = _between_semicolons(written, language)
    elif is_whole_passage and "," in written and len(written) <= LONGEST_COMMA_LIST:
        items = _between_commas(written, language)
    return [(start + left, start + right) for left, right in items] or [sentence]


def _between_semicolons(sentence: str, language: str) -> list[Span]:
    # In Greek it is the question mark.
    if language == "el" or re.search(r'[,()\[\]"“”]|&#?\w+;|://', sentence):
        return []
    spans = _split(sentence, r";\s*(?:and\s)?")
    items = [_words_of(sentence[start:end]) for start, end in spans]
    if len(items) < 2 or not all(items):
        return []
    first, *later = items
    introduction, _, first_item = sentence[slice(*spans[0])].rpartition(":")
    if introduction:
        first = _words_of(first_item)
    longest = max(map(len, [first, *later]))
    if len(items) == 2:  # Two clauses are ordinary prose.
        is_list = longest <= 2 and not CLAUSE_WORDS.intersection(first + later[0])
    else:
        is_list = longest <= MOST_WORDS_BETWEEN_SEMICOLONS
    # "It would ease noise; fumes; delays": the later items complete the first one's clause.
    shares_a_verb = len(first) > 2 * max(map(len, later)) or (
        bool(CLAUSE_WORDS.intersection(first)) and min(map(len, later)) == 1
    )
    if (
        not is_list
        or shares_a_verb
        or GOVERNING.intersection(_words_of(introduction))
        or any(item[0] in LINKING for item in later)
        or _is_governed(items)
    ):
        return []
    return spans


def _between_commas(sentence: str, language: str) -> list[Span]:
    if re.search(r'[\d:?()"“”]', sentence):
        return []
    spans = _split(sentence, r",\s*(?:(?:and|&)\s)?|\s(?:and|&)\s(?!.*,)")
    items = [_words_of(sentence[start:end]) for start, end in spans]
    # The words that give prose away are listed for English alone.
    most_words = MOST_WORDS_BETWEEN_COMMAS if language == "en" else 1
    if len(items) < 3 or not all(0 < len(item) <= most_words for item in items):
        return []
    words = {word for item in items for word in item}
    lengths = [len(item) for item in items]
    # "Cars, vans and lorries pollute": the last item holds the verb of them all.
    shares_a_verb = " and " in sentence and lengths[-1] > max(lengths[:-1])
    if (
        words & (CLAUSE_WORDS | LINKING | (ASIDES - {"no", "dear"}))
        or any(len(item) == 1 and item[0] in ASIDES for item in items)
        or len(set(map(tuple, items))) < len(items)
        or shares_a_verb
        or _is_governed(items)
    ):
        return []
    return spans


def _is_governed(items: list[list[str]]) -> bool:
    """Whether a lone word follows an item such as "less noise"."""
    governed = False
    for item in items:
        if governed and len(item) == 1:
            return True
        governed = governed or bool(GOVERNING.intersection(item))
    return False


def _split(sentence: str, separator: str) -> list[Span]:
    edges = [0]
    for found in re.finditer(separator, sentence):
        edges += found.span()
    edges.append(len(sentence))
    spans = zip(edges[::2], edges[1::2], strict=True)
    return [trimmed(sentence, (start, end)) for start, end in spans if sentence[start:end].strip()]


def _words_of(item: str) -> list[str]:
    return re.findall(r"\w+(?:['-]\w+)*", item.casefold().replace("’", "'"))
