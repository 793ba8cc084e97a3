"""Where a text's sentences start and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

Span = tuple[int, int]

LINE = re.compile(r"[^\r\n]+")
MARKER = re.compile(r"\s*(?:>\s+)*(?:(?:[-*+–—]|#{1,6}|\(?\d{1,2}[.)]|\(?[a-z]\))\s+|[•·▪◦‣●]\s*)")
# Sentence ends that sentencex reads past: before a lower-case word, with no space, or after "no".
HASTY_END = re.compile(
    r"(?<=[a-z]{3}[!?]) +(?=\w)|(?<=[a-z]{5}\.) +(?=[a-z])|(?<=[a-z]{3}[.!?])(?=[A-Z][a-z]+ )"
    r"|(?<=\b[Nn][Oo]\.) +(?=[A-Z])"
)
WRAPPED_WIDTHS = range(35, 125)


def sentences_by_passage(text: str, language: str = "en") -> Iterator[list[Span]]:
    for start, end in _passages(text):
        passage = _masked(text[start:end])
        boundaries = sentencex.get_sentence_boundaries(language, passage)
        cuts = {found["end_index"] for found in boundaries}
        cuts |= {found.start() for found in HASTY_END.finditer(passage)}
        edges = sorted(cuts | {0, len(passage)})
        yield [
            trimmed(text, (start + left, start + right))
            for left, right in pairwise(edges)
            if passage[left:right].strip()
        ]


def sentence_spans(text: str, language: str = "en") -> list[Span]:
    return [span for passage in sentences_by_passage(text, language) for span in passage]


def line_spans(text: str) -> Iterator[Span]:
    return (trimmed(text, line.span()) for line in LINE.finditer(text) if line[0].strip())


def trimmed(text: str, span: Span) -> Span:
    piece = text[slice(*span)]
    return span[1] - len(piece.lstrip()), span[0] + len(piece.rstrip())


def _masked(passage: str) -> str:
    """Hides what would mislead the splitter, a character for a character so that offsets hold."""
    passage = re.sub(r"\s", " ", passage)
    passage = re.sub(
        r'https?://\S*\w|(?<=\d)"(?= [a-z])', lambda found: "x" * len(found[0]), passage
    )
    return passage if passage.count("(") == passage.count(")") else re.sub("[()]", "-", passage)


def _passages(text: str) -> Iterator[Span]:
    """Paragraphs, list items and lone lines; wrapped lines are joined and bullets left off."""
    for paragraph in _paragraphs(text):
        # Without any full stop, lines of like length are more likely a list than wrapped text.
        is_prose = re.search("[.!?]", text[paragraph[0][0] : paragraph[-1][1]])
        width = max(end - start for start, end in paragraph) if is_prose else 0
        opened, before = None, (0, 0)
        for start, end in paragraph:
            line, above = text[start:end], text[slice(*before)]
            marker = MARKER.match(line)
            if opened is None or marker or not _continues(above, line, width):
                if opened is not None:
                    yield opened, before[1]
                opened = start + (marker.end() if marker and marker.end() < len(line) else 0)
            before = (start, end)
        if opened is not None:
            yield opened, before[1]


def _paragraphs(text: str) -> Iterator[list[Span]]:
    lines: list[Span] = []
    for span in line_spans(text):
        gap = text[lines[-1][1] : span[0]].replace("\r\n", "\n") if lines else ""
        if gap.count("\n") + gap.count("\r") > 1:
            yield lines
            lines = []
        lines.append(span)
    if lines:
        yield lines


def _continues(above: str, line: str, width: int) -> bool:
    if above.startswith("#") or (re.search(r"[a-z]{3}[.!?]$", above[-4:]) and line[0].isupper()):
        return False
    # A wrapped line is full: the next word would not have fitted on it.
    is_full = width in WRAPPED_WIDTHS and len(above) + len(line.split()[0]) >= 0.85 * width
    return is_full or above.endswith(",") or (line[0].islower() and not above[0].islower())
