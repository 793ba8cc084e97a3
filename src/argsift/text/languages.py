"""The language of each text."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from babel import Locale

ENGLISH, UNKNOWN = "en", "und"
CHARACTERS_READ = 400
FEWEST_LETTERS = 20  # a shorter text says too little, and takes its neighbours' language
SURE_FROM = 0.7
LAST_LATIN_LETTER = "\u024f"
# Common in English and rare in every other language.
ENGLISH_WORDS = frozenset(
    """the and that this with would should could have they there their which what from been were
    not you our are for of it its it's don't because than more people if about any who when
    where why how your them these those very much many only other some into does doesn't can't won't
    isn't i'm need needs think make being enough already without too out up get must can""".split()  # noqa: SIM905
)


def languages_of(texts: Sequence[str]) -> list[str]:
    """An ISO 639 code for each text. One that is unclear gets the commonest of the others."""
    known = {text: language_of(text) for text in set(texts)}
    found = [known[text] for text in texts]
    counts = Counter(filter(None, found))
    usual = max(counts, key=lambda code: (counts[code], code == ENGLISH, code), default=ENGLISH)
    return [language or usual for language in found]


@cache
def language_name(code: str) -> str:
    """Returns the English name for an ISO 639 code."""
    return Locale(ENGLISH).languages.get(code, code)


def language_of(text: str) -> str | None:
    """Returns an ISO 639 code, or None if the text leaves it unclear."""
    text = text[:CHARACTERS_READ]
    words = re.findall(r"[^\W\d]+(?:'\w+)?", text.lower().replace("’", "'"))
    # Most English is plain from its words, which spares loading the identifier.
    if len(ENGLISH_WORDS.intersection(words)) >= max(2, len(words) / 20):
        return ENGLISH
    letters = "".join(words)
    is_other_script = 2 * sum(letter > LAST_LATIN_LETTER for letter in letters) > len(letters)
    if len(letters) < FEWEST_LETTERS and not is_other_script:
        return None
    language, probability = _identifier().classify(text.lower())
    if is_other_script:
        return UNKNOWN if language == ENGLISH else language
    return language if probability >= SURE_FROM else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # The three-letter codes are mostly close relatives of these, such as Nigerian Pidgin.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
