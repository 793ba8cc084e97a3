"""Deciding which words of a text a copy to publish masks."""

import re
from collections.abc import Iterable, Iterator

from argsift.models.person_names import NameFinder
from argsift.text.masking import ADDRESS, NAME, POSTCODE, Mask, find_details, merged

REMOVED = "removed"  # the label of words that a person masked

_OFFICES = (
    "councill?or|cllr|councilm[ae]n|councilwoman|council member|mayor|senator|representative"
    "|congress(?:wo)?man|governor|president|minister|chancellor|secretary(?: of state)?"
    "|commissioner|administrator|alderman|leader of the council|council leader|chief executive|MP"
)
_OFFICE = re.compile(rf"\b(?:{_OFFICES}|MSP|MEP)s?\b", re.IGNORECASE)
_AFTER_AN_OFFICE = re.compile(rf"{_OFFICE.pattern}[.,]? (?:(?:Mrs?|Ms|Dr)\.? )?$", re.IGNORECASE)
_BEFORE_AN_OFFICE = re.compile(r",? \(?(?:MP|MSP|MEP)\b")
_BEFORE_A_PLACE = re.compile(
    r"(?:['’]s)? (?:Road|Street|Avenue|Lane|Square|Park|Bridge|Gardens|School|Primary|Academy"
    r"|College|Cent(?:re|er)|Hospital|Library|Church|Station|Estate|Act)\b"
)
_WITHIN_A_NAME = re.compile(r"[ .'’-]*|(?: (?:de|van|von|der|den|da|del|di|al|el|bin))+ ")
_NAME_ENDING = re.compile(r"(?:[-'’](?!s\b)\w+)*")


class Masker:
    """`subject` is the wording of the questions. The people and places in it are not masked."""

    def __init__(self, find_names: NameFinder, subject: str = "") -> None:
        self._find_names = find_names
        self._subject = subject

    def found_in(self, text: str, known: Iterable[str] = (), names: bool = True) -> list[Mask]:
        """Find the personal details. `known` are those that the input's own columns gave."""
        found = [*find_details(text), *(self._names(text) if names else [])]
        private = [mask for mask in merged(found) if not self._is_public(text, mask)]
        given = [
            Mask(*span, REMOVED if re.search(r"[\d@]", words) else NAME)
            for words in known
            if words in text
            for span in occurrences(words, text)
            if text[slice(*span)] == words  # Someone called Green may write of green spaces.
        ]
        return merged([*private, *given])

    def _names(self, text: str) -> Iterator[Mask]:
        """Join the model's words into whole names."""
        spans: list[tuple[int, int]] = []
        for start, end in self._find_names(text):
            if not any(map(str.isalpha, text[start:end])) or text[start:end] == "s":
                continue
            if ending := _NAME_ENDING.match(text, end):
                end = ending.end()
            if spans and _WITHIN_A_NAME.fullmatch(text[spans[-1][1] : start]):
                start = spans.pop()[0]
            spans.append((start, end))
        return (Mask(start, end, NAME) for start, end in spans)

    def _is_public(self, text: str, mask: Mask) -> bool:
        words = text[mask.start : mask.end]
        if mask.label in (NAME, ADDRESS, POSTCODE) and occurrences(words, self._subject):
            return True
        return mask.label == NAME and bool(
            _OFFICE.match(words)
            or words.endswith(" MP")
            or _AFTER_AN_OFFICE.search(text, 0, mask.start)
            or _BEFORE_AN_OFFICE.match(text, mask.end)
            or _BEFORE_A_PLACE.match(text, mask.end)
        )


def occurrences(words: str, text: str) -> list[tuple[int, int]]:
    """Find the words in any letter case, but not inside a longer word of a script with spaces."""
    if not words.strip():
        return []
    letter = r"[0-9A-Za-z\u00c0-\u052f]"
    pattern = r"\s+".join(map(re.escape, words.split()))
    start = rf"(?<!{letter})" if re.match(letter, words.strip()[0]) else ""
    end = rf"(?!{letter})" if re.match(letter, words.strip()[-1]) else ""
    return [found.span() for found in re.finditer(start + pattern + end, text, re.IGNORECASE)]


def with_choice(text: str, masks: list[Mask], words: str, masked: bool) -> list[Mask]:
    """Apply a person's choice to mask some words, or to show them."""
    spans = occurrences(words, text)
    if masked:
        return merged([*masks, *(Mask(start, end, REMOVED) for start, end in spans)])
    for start, end in spans:
        masks = [piece for mask in masks for piece in _uncovered(text, mask, start, end)]
    return masks


def _uncovered(text: str, mask: Mask, start: int, end: int) -> list[Mask]:
    """Showing a surname must not lay open the e-mail address or the link that holds it."""
    is_whole = start <= mask.start and mask.end <= end
    is_divisible = mask.label in (NAME, ADDRESS, REMOVED)
    if end <= mask.start or mask.end <= start or not (is_whole or is_divisible):
        return [mask]
    pieces = []
    for low, high in ((mask.start, start), (end, mask.end)):
        if rest := re.search(r"\w(?:.*\w)?", text[low:high]):
            pieces.append(Mask(low + rest.start(), low + rest.end(), mask.label))
    return pieces
