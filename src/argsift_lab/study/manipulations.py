"""Taking one kind of word out of a cleaned sentence, to see whether a model needed it."""

import re
from collections.abc import Callable
from pathlib import Path

from argsift_lab.study.cleaning import is_punctuation

_CREDIT, *_LINES = Path(__file__).with_name("stop_words.txt").read_text("utf-8").splitlines()
STOP_WORDS = frozenset(" ".join(_LINES).split())
# A model-written list of English connectives. It cannot tell "so" in "so big" from a connective.
DISCOURSE_MARKERS = """
accordingly, admittedly, after all, also, although, as a consequence, as a result, because,
because of, besides, but, by contrast, clearly, consequently, conversely, despite, due to,
even though, finally, first, first of all, firstly, for example, for instance, for this reason,
furthermore, given that, hence, however, if, in addition, in conclusion, in contrast, in fact,
in my opinion, in my view, in other words, in short, in spite of, in summary, indeed, instead,
it follows that, lastly, likewise, moreover, nevertheless, nonetheless, of course,
on the contrary, on the one hand, on the other hand, otherwise, overall, secondly, similarly,
since, so, so that, that is why, then, thereby, therefore, thirdly, though, thus, to conclude,
to sum up, unless, whereas, while, yet
"""
_LONGEST_FIRST = sorted(map(str.strip, DISCOURSE_MARKERS.split(",")), key=len, reverse=True)
MARKER = re.compile(rf"(?<!\S)(?:{'|'.join(_LONGEST_FIRST)})(?!\S)")
MASK = "_"


def is_content(token: str) -> bool:
    return token not in STOP_WORDS and not is_punctuation(token)


def content_words(sentence: str) -> str:
    return " ".join(filter(is_content, sentence.split()))


def no_markers(sentence: str) -> str:
    return " ".join(MARKER.sub("", sentence).split())


def function_words(sentence: str) -> str:
    return " ".join(MASK if is_content(token) else token for token in sentence.split())


MANIPULATIONS: dict[str, Callable[[str], str]] = {
    "plain": str,
    "content_words": content_words,
    "no_markers": no_markers,
    "function_words": function_words,
}
