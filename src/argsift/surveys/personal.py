"""Marking where the values of name and contact columns occur in the texts.

Those columns are not copied into a map, so this is done while they are still at hand.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from argsift.surveys.placeholders import is_anonymous
from argsift.text.lines import Span

WORD = re.compile(r"[^\W_]+")
TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "cllr", "rev", "sir", "and", "the", "of"}
SHORTEST_DETAIL = 5  # letters and digits; "NW1" or "12" would be found in other senses
LONGEST_VALUE = 12  # words

Words = tuple[str, ...]


class Person(NamedTuple):
    """What one row's left-out columns say."""

    names: tuple[str, ...] = ()  # in the order of their columns
    details: tuple[str, ...] = ()


class PersonalValues:
    """Finds anyone's full name or contact details in a text, and any part of its writer's name."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._phrases = {phrase for person in people for phrase in _phrases(person)}
        self._first_words = {phrase[0] for phrase in self._phrases}

    def spans(self, text: str, writer: Person) -> list[Span]:
        own = {word for name in writer.names for word in _name_words(name) if len(word) > 1}
        wanted = self._first_words.intersection(_words(text)) | own.intersection(_words(text))
        if not wanted:
            return []
        found = list(WORD.finditer(text))
        words = [word[0].casefold() for word in found]
        spans: list[Span] = []
        for place, word in enumerate(words):
            if word not in wanted:
                continue
            lengths = range(min(LONGEST_VALUE, len(words) - place), 0, -1)
            length = next(
                (n for n in lengths if tuple(words[place : place + n]) in self._phrases), 0
            )
            # Someone called Green may well write of "green spaces".
            if not length and word in own and found[place][0][0].isupper():
                length = 1
            if length:
                spans.append((found[place].start(), found[place + length - 1].end()))
        return _joined(text, spans)


def as_cell(spans: Iterable[Span]) -> str | None:
    """Write spans as a cell of the column `personal_spans`."""
    return "; ".join(f"{start}-{end}" for start, end in spans) or None


def spans_in(cell: object) -> list[Span]:
    """Read a cell of `personal_spans`. The offsets are those of the comment's cell or document."""
    pairs = re.findall(r"(\d+)-(\d+)", cell) if isinstance(cell, str) else []
    return [(int(start), int(end)) for start, end in pairs]


def _phrases(person: Person) -> Iterator[Words]:
    names = list(filter(None, map(_name_words, person.names)))
    for name in [*names, sum(names, ())]:
        if len(name) > 1:
            yield from (name, (name[0], name[-1]), (name[-1], name[0]))
    for detail in person.details:
        words = _words(detail)
        # A plain word, such as a town under "Address 2", identifies nobody.
        is_specific = "@" in detail or any(map(str.isdigit, detail))
        if is_specific and len("".join(words)) >= SHORTEST_DETAIL:
            yield from (words, ("".join(words),))


def _words(text: str) -> Words:
    return tuple(word.casefold() for word in WORD.findall(text))


def _name_words(name: str) -> Words:
    return () if is_anonymous(name) else tuple(word for word in _words(name) if word not in TITLES)


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """Join spans that overlap, or have only a space or a hyphen between them."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and not text[joined[-1][1] : start].strip(" -"):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
