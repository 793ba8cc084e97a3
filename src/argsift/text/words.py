"""Which words of a text carry its content."""

import re
from functools import cache, lru_cache

import snowballstemmer

from argsift.text.languages import ENGLISH, language_name

TOKEN = re.compile(r"\w+(?:['-]\w+)*|[^\w\s]")
ELISION = re.compile(r"^(?:[cdjlmnst]|qu|dell|all|nell|un)'")  # l'argent, dell'aria
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
WORDS_REMEMBERED = 20_000


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# General lists also hold nouns that answers turn on: "fire", "bill", "interest", "work".
FUNCTION_WORDS = word_set(
    """a about above across actually after again against all almost along already also although
    always am among an and another any anyone anything anyway are aren't around as at be because
    been before being between both but by can can't cannot cant could couldn't did didn't do does
    doesn't doing don't done dont down during each either else enough especially etc even ever
    every everyone everything few for from had has hasn't have haven't having he her here him his
    how however i i'd i'll i'm i've if im in instead into is isn't it it's its itself just least
    less many may maybe me might mine more most mostly much must my myself neither never no nor
    not now of off often on once one only onto or other others our ours out over own per perhaps
    probably quite rather really same shall she should shouldn't simply since so some someone
    something sometimes still such than that that's the their them themselves then there there's
    therefore these they they're this those though through thus to too toward towards under until
    up upon us very via was wasn't we we're we've well were what whatever when where whether which
    while who whom whose why will with within without won't would wouldn't yet you you're your"""
)
# Too vague for a key phrase, though they may be part of a reason.
VAGUE_WORDS = word_set(
    """able allow allows bad believe better big bit cause causes come comes day far feel get gets
    getting give gives go goes going good got great help helped helps keep know let like likely
    little look lot lots made make makes making mean means need needed needs new people person put
    said say says see seem seems take takes thing things think try use used uses using want wants
    please way ways honestly personally overall definitely basically currently seemed certain
    various"""
)


def plain_words(text: str) -> list[str]:
    """List the words without case or punctuation, for finding one text in another."""
    return re.findall(r"\w+", text.casefold())


def tokens(text: str) -> list[str]:
    """Words and punctuation marks, in lower case."""
    found = TOKEN.findall(text.lower().replace("’", "'"))
    return [ELISION.sub("", token) if "'" in token else token for token in found]


@lru_cache(maxsize=WORDS_REMEMBERED)
def is_content_word(token: str, language: str) -> bool:
    is_word = len(token) > 2 and token.replace("-", "").isalpha()
    return is_word and token not in _stop_words(language) and token not in VAGUE_WORDS


@lru_cache(maxsize=WORDS_REMEMBERED)
def stem(word: str, language: str) -> str:
    """Returns the Snowball stem, or the word itself in a language that Snowball lacks."""
    algorithm = language_name(language).lower()
    if algorithm not in snowballstemmer.algorithms():
        return word
    return snowballstemmer.stemmer(algorithm).stemWord(word)


def content_stems(text: str, language: str) -> set[str]:
    return {stem(token, language) for token in tokens(text) if is_content_word(token, language)}


def word_count(text: str) -> float:
    """In Chinese, Japanese and Thai, a word is taken to be two characters."""
    return max(len(text.split()), len(UNSPACED_SCRIPT.findall(text)) / 2)


@cache
def _stop_words(language: str) -> frozenset[str]:
    if language == ENGLISH:
        return FUNCTION_WORDS
    from stopwordsiso import stopwords

    return FUNCTION_WORDS | stopwords(language)
