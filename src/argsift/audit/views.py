"""The parts of a sentence that a model may be shown, each as a list of features."""

import math
import re
from collections.abc import Callable
from itertools import pairwise

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

MAX_TOKENS = 300
TOKEN = re.compile(r"\w+|[^\w\s]")
START, MASK = "<start>", "<word>"

# scikit-learn's list holds some nouns and adjectives, and lacks some auxiliaries and contractions.
_CONTENT = """amount back bill bottom call computer cry describe detail empty fill find fire found
front full interest mill move name part serious side sincere system thick thin top"""
_MORE = """aren couldn d did didn does doesn doing don hadn hasn haven having isn just ll m ought s
shall shouldn t unless ve wasn weren wouldn"""
FUNCTION_WORDS = ENGLISH_STOP_WORDS.difference(_CONTENT.split()).union(_MORE.split())

View = Callable[[list[str]], list[str]]


def tokenise(text: str) -> list[str]:
    return TOKEN.findall(text.casefold().replace("’", "'"))[:MAX_TOKENS]


def whole(tokens: list[str]) -> list[str]:
    return tokens + [f"{left} {right}" for left, right in pairwise([START, *tokens])]


def content_words(tokens: list[str]) -> list[str]:
    return whole([token for token in tokens if _is_content(token)])


def function_words(tokens: list[str]) -> list[str]:
    return whole([MASK if _is_content(token) else token for token in tokens])


def opening(tokens: list[str]) -> list[str]:
    """The first word, and the first two."""
    words = [token for token in tokens if token[0].isalnum()][:2]
    return [" ".join(words[: count + 1]) for count in range(len(words))]


def length(tokens: list[str]) -> list[str]:
    """A band, each about 1.4 times as long as the one before."""
    return [str(round(2 * math.log2(len(tokens))))]


def _is_content(token: str) -> bool:
    return token[0].isalnum() and token not in FUNCTION_WORDS


VIEWS: dict[str, View] = {
    view.__name__: view for view in (content_words, function_words, opening, length)
}
