"""From the placed lines of a PDF's pages to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from argsift.documents.forms import BOX
from argsift.text.lines import MARKER

MARGIN = 0.09  # of a page's height, where running headers and footers are
USUAL_PITCH = 1.2  # times a line's height
WIDE_GAP = 1.25  # times the pitch of wrapped lines
NARROWEST_COLUMN = 10  # times a line's height
NEIGHBOURS = 12  # the lines on either side that show how wide a column is
PAGE_NUMBER = re.compile(r"\W*(?:page )?0(?: ?(?:of|/) ?0)?\W*", re.IGNORECASE)
SENTENCE_END = re.compile(r"""[.!?:。！？]["”’')\]]*$""")
# Before these a hyphen is spelling, wherever the line happens to end.
COMPOUND_STARTS = {"anti", "high", "long", "low", "non", "self", "short", "well"}


class Line(NamedTuple):
    """Lengths are in points, from the bottom left of the page."""

    text: str
    left: float
    right: float
    bottom: float
    height: float
    page: int
    in_margin: bool


def without_running_lines(lines: list[Line]) -> list[Line]:
    """Page numbers, and what recurs in the margin of most pages, would cut sentences in two."""

    def pattern(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    page_count = len({line.page for line in lines})
    sightings = {(pattern(line), round(line.bottom), line.page) for line in lines if line.in_margin}
    pages_with = Counter((text, bottom) for text, bottom, _ in sightings)

    def is_running(line: Line) -> bool:
        recurs = pages_with[pattern(line), round(line.bottom)] > max(1, page_count / 2)
        return recurs or bool(PAGE_NUMBER.fullmatch(pattern(line)))

    return [line for line in lines if not (line.in_margin and is_running(line))] or lines


def paragraphs(lines: list[Line]) -> Iterator[tuple[Line, str]]:
    """Each paragraph, after its first line."""
    if not lines:
        return
    words = {word.lower() for line in lines for word in re.findall(r"\w+(?:-\w+)?", line.text)}
    pitch = _wrapped_pitch(lines)
    first, pieces = lines[0], [lines[0].text]
    for place, (above, line) in enumerate(pairwise(lines)):
        nearby = lines[max(0, place - NEIGHBOURS) : place + NEIGHBOURS]
        if not _continues(above, line, pitch, nearby):
            yield first, "".join(pieces)
            first, pieces = line, []
        elif not re.search(r"\w-$", above.text[-2:]):
            pieces.append(" ")
        elif _is_one_word(above.text, line.text, words):
            pieces[-1] = pieces[-1][:-1]
        pieces.append(line.text)
    yield first, "".join(pieces)


def _wrapped_pitch(lines: list[Line]) -> float:
    """The spacing within a paragraph, as lines that start in lower case show it."""
    pitches = [
        (above.bottom - line.bottom) / line.height
        for above, line in pairwise(lines)
        if line.text[0].islower() and line.page == above.page and line.bottom < above.bottom
    ]
    return median(pitches) if pitches else USUAL_PITCH


def _continues(above: Line, line: Line, pitch: float, nearby: list[Line]) -> bool:
    if MARKER.match(line.text) or BOX.search(line.text):
        return False
    if BOX.search(above.text) and not line.text[0].islower():
        return False
    if abs(line.height - above.height) > 0.2 * above.height:
        return False
    has_ended = bool(SENTENCE_END.search(above.text[-10:]))
    drop = above.bottom - line.bottom
    is_new_column = line.page != above.page or drop < line.height / 2
    if not is_new_column and drop > WIDE_GAP * pitch * line.height:
        return False
    if line.text[0].islower() and not has_ended and not above.text[0].islower():
        return True
    is_indented = not is_new_column and line.left - above.left > line.height
    if has_ended and (is_indented or is_new_column):
        return False
    if is_new_column and above.page == line.page and line.in_margin and not above.in_margin:
        return False  # a header, drawn last
    # A wrapped line is full: the next word would not have fitted on it.
    column = [other for other in nearby if abs(other.left - above.left) < 4 * above.height]
    room = max(other.right for other in column) - above.right
    character = (line.right - line.left) / len(line.text)
    is_full = room <= character * (len(line.text.split()[0]) + 4)
    is_long = above.right - above.left >= NARROWEST_COLUMN * above.height
    return is_long and (is_full or (line.text[0].islower() and not has_ended))


def _is_one_word(above: str, below: str, words: set[str]) -> bool:
    """Whether the hyphen only breaks a word, going by how the document spells elsewhere."""
    start = re.findall(r"[\w-]+", above[-60:])[-1][:-1].lower()
    found = re.match(r"[^\W\d]+", below)
    if not found or not found[0][0].islower() or not start.isalpha():
        return False
    if start + found[0] in words:
        return True
    return f"{start}-{found[0]}" not in words and start not in COMPOUND_STARTS
