"""The paragraphs of a PDF file, with what was typed into its form."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium

from argsift.documents.forms import BOX, SYMBOL_BOXES, Paragraph, is_written_answer
from argsift.documents.pdf_annotations import Annotation, annotations_of
from argsift.documents.pdf_layout import MARGIN, Line, paragraphs, without_running_lines
from argsift.errors import InputError

LINE_END_HYPHENS = "\x02\ufffe"  # PDFium's marks
LINE = re.compile(rf"\S[^\r\n{LINE_END_HYPHENS}]*[{LINE_END_HYPHENS}]?")
# Word leaves the characters of its symbol fonts in the private use area.
SYMBOLS = {0xF0A7: "•", 0xF0B7: "•"} | {
    0xF000 + code: box for boxes in SYMBOL_BOXES.values() for code, box in boxes.items()
}
CHARACTERS_SAMPLED = 20
Rectangle = tuple[float, float, float, float]  # left, bottom, right, top


def read_pdf(path: Path) -> tuple[list[Paragraph], list[str]]:
    """Returns the paragraphs, and what was left out."""
    lines: list[Line] = []
    typed: dict[int, list[Annotation]] = {}
    with closing(pdfium.PdfDocument(path)) as document:
        if document.get_formtype() == pdfium.raw.FORMTYPE_XFA_FULL:
            raise InputError(f"{path} is an XFA form. Print it to PDF from Adobe Reader first.")
        document.init_forms()
        for number in range(1, len(document) + 1):
            with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                typed[number] = annotations_of(page)
                boxes = [one for one in typed[number] if one.kind == "box"]
                lines += _Page(page, text, number).lines(boxes)

    left_out = []
    with_text = {line.page for line in lines}
    if blank := [str(number) for number in typed if number not in with_text and not typed[number]]:
        left_out.append(f"page {', '.join(blank)}, with no text (a scan needs OCR first)")
    printed = defaultdict(list)
    for first, text in paragraphs(without_running_lines(lines)):
        printed[first.page].append((first.bottom, Paragraph(text)))
    fields = {
        number: [one for one in page if one.kind == "field"] for number, page in typed.items()
    }
    is_filled_in = any(is_written_answer(one.text) for page in fields.values() for one in page)
    found: list[Paragraph] = []
    seen: set[str] = set()
    for number, annotations in typed.items():
        # Nobody can write on a form's page but in its fields.
        if is_filled_in and any(one.kind != "note" for one in annotations):
            printed[number] = [pair for pair in printed[number] if BOX.search(pair[1].text)]
            left_out.append("the form's printed text")
        found += _in_order(printed[number], fields[number], seen)
        found += [Paragraph(one.text) for one in annotations if one.kind == "note"]
    return found, left_out


def _in_order(
    printed: list[tuple[float, Paragraph]], fields: list[Annotation], seen: set[str]
) -> Iterator[Paragraph]:
    """Puts each field after the text above it. A field may be shown in several places."""
    for field in fields:
        while printed and printed[0][0] > field.rectangle[1] - 5:
            yield printed.pop(0)[1]
        if not field.name or field.name not in seen:
            seen.add(field.name)
            yield Paragraph(field.text, field.text)
    yield from (paragraph for _, paragraph in printed)


class _Page:
    """A page's text, with places as they are when the page is turned so that it reads upright."""

    def __init__(self, page: pdfium.PdfPage, characters: pdfium.PdfTextPage, number: int) -> None:
        self._characters, self._number = characters, number
        # One at a time, so that a place in the text is also the index of a character's box.
        indices = range(characters.count_chars())
        codes = (pdfium.raw.FPDFText_GetUnicode(characters, index) for index in indices)
        self._text = "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)
        sample = indices[:: len(indices) // CHARACTERS_SAMPLED + 1]
        directions = Counter(self._direction(at) for at in sample if self._text[at].strip())
        self._cosine, self._sine = max(directions, key=directions.__getitem__, default=(1, 0))
        _, self._bottom, _, self._top = self._upright(page.get_bbox())

    def lines(self, boxes: list[Annotation]) -> Iterator[Line]:
        """A form's boxes are written into the line that they stand on, among their labels."""
        placed = [(self._upright(box.rectangle), box.text) for box in boxes]
        for found in LINE.finditer(self._text):
            written = found[0].rstrip()
            left, right = (
                self._box(found.start())[0],
                self._box(found.start() + len(written) - 1)[2],
            )
            # Bullets and footnote marks, at the ends, are of other sizes.
            middle = found.start() + len(written[: len(written) // 2 + 1].rstrip()) - 1
            _, bottom, _, top = self._box(middle)
            if beside := [
                (box[0], tick) for box, tick in placed if bottom < (box[1] + box[3]) / 2 < top
            ]:
                words = re.finditer(r"\S+", BOX.sub(" ", written.translate(SYMBOLS)))
                beside += [(self._box(found.start() + word.start())[0], word[0]) for word in words]
                written = " ".join(word for _, word in sorted(beside))
            margin = MARGIN * (self._top - self._bottom)
            in_margin = not self._bottom + margin < (bottom + top) / 2 < self._top - margin
            if text := _cleaned(written):
                yield Line(text, left, right, bottom, max(top - bottom, 1), self._number, in_margin)

    def _direction(self, index: int) -> tuple[int, int]:
        matrix = pdfium.raw.FS_MATRIX()
        pdfium.raw.FPDFText_GetMatrix(self._characters, index, matrix)
        if abs(matrix.b) > abs(matrix.a):
            return 0, 1 if matrix.b > 0 else -1
        return -1 if matrix.a < 0 else 1, 0

    def _box(self, index: int) -> Rectangle:
        return self._upright(self._characters.get_charbox(index, loose=True))

    def _upright(self, box: Rectangle) -> Rectangle:
        corners = (box[:2], box[2:])
        left, right = sorted(self._cosine * x + self._sine * y for x, y in corners)
        bottom, top = sorted(self._cosine * y - self._sine * x for x, y in corners)
        return left, bottom, right, top


def _cleaned(line: str) -> str:
    line = re.sub(f"[{LINE_END_HYPHENS}\xad]$", "-", line).replace("\xad", "").translate(SYMBOLS)
    # A character outside the basic plane may come as two halves.
    return line.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
