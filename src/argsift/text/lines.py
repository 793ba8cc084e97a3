"""Which lines of a text belong together."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

LINE = re.compile(r"[^\r\n]+")
MARKER = re.compile(r"\s*(?:>\s+)*(?:(?:[-*+–—]|#{1,6}|\(?\d{1,2}[.)]|\(?[a-z]\))\s+|[•·▪◦‣●]\s*)")
WRAPPED_WIDTHS = range(35, 125)
FULL_LINE = 0.85  # of the widest


def passages(text: str, explicit_breaks: bool = False) -> Iterator[Span]:
    """Paragraphs, list items and lone lines; wrapped lines are joined and bullets left off.

    With `explicit_breaks`, as in HTML or Word, a line end is not mere layout.
    """
    if "\n" not in text and "\r" not in text and text[:2].isalpha():  # most cells
        yield 0, len(text.rstrip())
        return
    for paragraph in _paragraphs(text):
        width = _wrapped_width(text, paragraph)
        opened, above, above_end = None, "", 0
        for start, end in paragraph:
            line = text[start:end]
            marker = MARKER.match(line)
            if opened is None or marker or not _continues(above, line, width, explicit_breaks):
                if opened is not None:
                    yield opened, above_end
                opened = start + (marker.end() if marker and marker.end() < len(line) else 0)
            above, above_end = line, end
        if opened is not None:
            yield opened, above_end


def line_spans(text: str) -> Iterator[Span]:
    return (trimmed(text, line.span()) for line in LINE.finditer(text) if not line[0].isspace())


def trimmed(text: str, span: Span) -> Span:
    start, end = span
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def _paragraphs(text: str) -> Iterator[list[Span]]:
    lines: list[Span] = []
    above_end = 0
    for start, end in line_spans(text):
        gap = text[above_end:start].replace("\r\n", "\n")
        if lines and gap.count("\n") + gap.count("\r") > 1:
            yield lines
            lines = []
        lines.append((start, end))
        above_end = end
    if lines:
        yield lines


def _wrapped_width(text: str, paragraph: list[Span]) -> int:
    # Without any full stop, lines of like length are more likely a list than wrapped text.
    if len(paragraph) == 1 or not re.search("[.!?]", text[paragraph[0][0] : paragraph[-1][1]]):
        return 0
    return max(end - start for start, end in paragraph)


def _continues(above: str, line: str, width: int, explicit_breaks: bool) -> bool:
    if above.startswith("#") or (line[0].isupper() and re.search(r"[a-z]{3}[.!?]$", above[-4:])):
        return False
    # A wrapped line is full: the next word would not have fitted on it.
    is_full = width in WRAPPED_WIDTHS and len(above) + len(line.split()[0]) >= FULL_LINE * width
    if explicit_breaks:  # Even there, a pasted email may be wrapped.
        return line[0].islower() and (is_full or above.endswith(","))
    return is_full or above.endswith(",") or (line[0].islower() and not above[0].islower())
