"""Keeping an excluded comment's words out of the names and key phrases that the models chose."""

from itertools import chain

from argsift.edits.state import State, Unedited, words_in
from argsift.maps.tables import AND_RELATED


def is_from_excluded(state: State, name: str) -> bool:
    """Tell whether a name has words that only excluded comments have."""
    unedited, excluded = state.unedited, state.excluded_sentences()
    words = words_in(name.removesuffix(AND_RELATED))
    if not any(words <= unedited.words_of(one) for one in excluded):
        return False
    return not any(words <= unedited.words_of(one) for one in unedited.text_of.keys() - excluded)


def placeholder(noun: str, number: int, key_phrases: str = "") -> str:
    """Stand in for a name that had to go, until a person gives another."""
    return ": ".join(filter(None, [f"{noun} {number}", key_phrases]))


def lasting_phrases(
    unedited: Unedited, phrases: str, before: frozenset[int], now: frozenset[int]
) -> str:
    """Leave out the key phrases that only the quotes which have left the point had."""

    def has_left(phrase: str) -> bool:
        words = words_in(phrase)
        sources = (one for one in chain(now, before) if words <= unedited.words_of(one))
        source = next(sources, None)
        return source is not None and source not in now

    return "; ".join(phrase for phrase in phrases.split("; ") if not has_left(phrase))
