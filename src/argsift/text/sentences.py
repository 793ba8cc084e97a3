"""Where a text's sentences start and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from argsift.text.lines import Span, passages, trimmed
from argsift.text.lists import list_items

SURE_END = re.compile(r"[.!?](?<=[a-z]{4}.)\s+[A-Z]")
LONGEST_SENTENCE = 5_000  # characters
# Sentence ends that sentencex reads past: after "!" or "?", or with no space.
HASTY_END = re.compile(r"[!?](?<=[a-z]{3}.)(?= +\w)|[.!?](?<=[a-z]{3}.)(?=[A-Z][a-z]+ )")
# In English, also before a lower-case word or after "no". Other languages abbreviate longer words.
HASTY_ENGLISH_END = re.compile(r"\.(?:(?<=[a-z]{5}\.)(?= +[a-z])|(?<=\b[Nn][Oo]\.)(?= +[A-Z]))")
_ABBREVIATIONS = (
    "approx appx aprox assoc ave avg dept esp est excl govt hr hrs inc incl max min mins misc mth "
    "mths para paras rd ref sq wk wks yr yrs"
)
_TITLES = "Cllr Cllrs Clr Coun Mme Mlle Revd"


def _after_one_of(words: str) -> str:
    return "|".join(rf"(?<=\b{word}\.)" for word in words.split())


# An abbreviation may end a sentence too, so it counts only where no capital follows.
ABBREVIATION_STOP = re.compile(rf"\.(?= +[a-z\d£$€(])(?i:{_after_one_of(_ABBREVIATIONS)})")
TITLE_STOP = re.compile(rf"\.(?:{_after_one_of(_TITLES)})")
ENCLOSING = re.compile(r"""["“”„«»‹›()\[\]「」『』]|['‘’](?:(?<!\w.)|(?!\w))""")
SHORTEST_ENCLOSED = 10  # characters; keeps the "Stop! Think!" campaign whole


def sentences_by_passage(
    text: str, language: str = "en", explicit_breaks: bool = False
) -> Iterator[Iterator[Span]]:
    """The sentences of each paragraph or lone line. Each item of a short list counts as one."""
    for passage in passages(text, explicit_breaks):
        yield _sentences(text, passage, language)


def sentence_spans(text: str, language: str = "en") -> list[Span]:
    return [span for passage in sentences_by_passage(text, language) for span in passage]


def fewest_sentences(text: str) -> int:
    """A floor under their number, found far sooner than by splitting."""
    return SURE_END.subn("", text)[1] + 1


def plain_sentence_spans(text: str) -> list[Span]:
    """For English corpora, whose labels and published scores depend on a splitter that stays put.

    It knows nothing of lists, quoted sentences or further abbreviations.
    """
    spans = []
    for start, end in passages(text):
        masked = _masked(text[start:end])
        edges = sorted({0, len(masked)} | _sentence_ends(masked, "en"))
        spans += [
            trimmed(text, (start + left, start + right))
            for left, right in pairwise(edges)
            if not masked[left:right].isspace()
        ]
    return spans


def _sentences(text: str, passage: Span, language: str) -> Iterator[Span]:
    start, end = passage
    masked = _masked(text[start:end])
    if ". " in masked:
        masked = TITLE_STOP.sub("x", ABBREVIATION_STOP.sub("x", masked))
    ends = _sentence_ends(masked, language)
    if ENCLOSING.search(masked):
        ends.update(_enclosed_ends(masked, language))
    edges = sorted({0, len(masked)} | ends)
    for left, right in pairwise(edges):
        if masked[left:right].isspace():
            continue
        sentence = trimmed(text, (start + left, start + right))
        if right - left > LONGEST_SENTENCE:
            yield from _even_pieces(text, sentence)
        else:
            yield from list_items(text, sentence, language, is_whole_passage=len(edges) == 2)


def _sentence_ends(passage: str, language: str) -> set[int]:
    ends = set(_boundaries(passage, language))
    ends.update(found.end() for found in HASTY_END.finditer(passage))
    if language == "en":
        ends.update(found.end() for found in HASTY_ENGLISH_END.finditer(passage))
    return ends


def _boundaries(passage: str, language: str) -> list[int]:
    return [found["end_index"] for found in sentencex.get_sentence_boundaries(language, passage)]


def _enclosed_ends(passage: str, language: str) -> Iterator[int]:
    """sentencex ends no sentence inside quotation marks or brackets."""
    for end in _boundaries(ENCLOSING.sub(" ", passage), language):
        before = passage[max(0, end - SHORTEST_ENCLOSED) : end]
        follows_a_word = re.search(r"(?:[^\W\d]{2} ?[.!?]+ +|[。！？])$", before)
        if follows_a_word and not ENCLOSING.search(before):
            following = passage[end : end + 1]
            if following.isalpha() and not following.islower():
                yield end


def _even_pieces(text: str, span: Span) -> Iterator[Span]:
    """Text that runs on with no sentence end is cut, at a space if it has one."""
    start, end = span
    while start < end:
        cut = min(end, start + LONGEST_SENTENCE)
        if cut < end:
            cut = text.rfind(" ", start + LONGEST_SENTENCE // 2, cut) + 1 or cut
        if not text[start:cut].isspace():
            yield trimmed(text, (start, cut))
        start = cut


def _masked(passage: str) -> str:
    """Hides what would mislead the splitter, a character for a character so that offsets hold."""
    if not passage.isprintable():
        passage = re.sub(r"[^\S ]", " ", passage)
    if "://" in passage:
        passage = re.sub(r"https?://\S*\w", lambda found: "x" * len(found[0]), passage)
    if '"' in passage:  # inches
        passage = re.sub(r'"(?<=\d.)(?= [a-z])', "x", passage)
    return passage if passage.count("(") == passage.count(")") else re.sub("[()]", "-", passage)
