"""The text that must not reach a language model, because a review has excluded its comment."""

from collections.abc import Iterable

import pandas as pd

from argsift.text.words import plain_words


class Withheld:
    """Holds each comment, quote and name that may come from an excluded comment alone."""

    def __init__(self, excluded: Iterable[str] = (), included: Iterable[str] = ()) -> None:
        self._excluded = {frozenset(plain_words(text)) for text in excluded}
        self._included = "\n".join(map(_folded, included))

    def __contains__(self, text: str) -> bool:
        if not self._excluded:
            return False
        # A name may drop or reorder the words of its quote, and add a note in brackets.
        words = set(plain_words(text.partition(" (")[0]))
        return any(words <= one for one in self._excluded) and _folded(text) not in self._included

    def allows(self, texts: pd.Series) -> pd.Series:
        return ~texts.isin([text for text in texts.dropna().unique() if text in self])


def _folded(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")
