"""The text of a PDF file: its paragraphs, or what was typed into its form."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium

from argsift.documents.pdf_annotations import Annotation, annotations_of
from argsift.documents.pdf_layout import MARGIN, Line, paragraphs, without_running_lines
from argsift.errors import InputError

LINE_END_HYPHENS = "\x02\ufffe"  # PDFium's marks
# Running words, which a name, a date or an address beside a letter does not have.
WRITTEN_ANSWER = re.compile(r"\b[^\W\dA-Z]+\W+[^\W\dA-Z]+\W+[^\W\dA-Z]+ ")


def read_pdf(path: Path) -> tuple[str, list[str]]:
    """The text, and notes on what was not read."""
    lines: list[Line] = []
    annotations: list[tuple[int, Annotation]] = []
    with closing(pdfium.PdfDocument(path)) as document:
        if document.get_formtype() == pdfium.raw.FORMTYPE_XFA_FULL:
            raise InputError(f"{path} is an XFA form. Print it to PDF from Adobe Reader first.")
        document.init_forms()
        page_numbers = range(1, len(document) + 1)
        for number in page_numbers:
            with closing(document[number - 1]) as page:
                lines += _lines(page, number)
                annotations += [(number, one) for one in annotations_of(page)]

    notes = []
    with_text = {line.page for line in lines}.union(number for number, _ in annotations)
    if blank := [str(number) for number in page_numbers if number not in with_text]:
        notes.append(f"{path}: no text on page {', '.join(blank)}. A scan needs OCR first.")
    lines = without_running_lines(lines)
    if any(one.kind == "field" and WRITTEN_ANSWER.search(f"{one.text} ") for _, one in annotations):
        with_fields = {number for number, one in annotations if one.kind != "note"}
        lines = [line for line in lines if line.page not in with_fields]
        notes.append(f"{path} is a form: on its pages with fields, only the answers were read.")
    if any(one.kind == "ticked box" for _, one in annotations):
        notes.append(f"{path}: ticked boxes were not read.")
    typed = {one.name or one: (number, one.text) for number, one in annotations if one.text}
    placed = sorted([*paragraphs(lines), *typed.values()], key=lambda pair: pair[0])
    return "\n\n".join(text for _, text in placed), notes


def _lines(page: pdfium.PdfPage, number: int) -> Iterator[Line]:
    _, page_bottom, _, page_top = page.get_bbox()
    margin = MARGIN * (page_top - page_bottom)
    with closing(page.get_textpage()) as characters:
        # One at a time, so that a place in the text is also the index of a character's box.
        codes = (
            pdfium.raw.FPDFText_GetUnicode(characters, index)
            for index in range(characters.count_chars())
        )
        text = "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)
        for found in re.finditer(rf"\S[^\r\n{LINE_END_HYPHENS}]*[{LINE_END_HYPHENS}]?", text):
            written = found[0].rstrip()
            left = characters.get_charbox(found.start(), loose=True)[0]
            last = found.start() + len(written) - 1
            right = characters.get_charbox(last, loose=True)[2]
            # Bullets and footnote marks, at the ends, are of other sizes.
            middle = found.start() + len(written[: len(written) // 2 + 1].rstrip()) - 1
            _, bottom, _, top = characters.get_charbox(middle, loose=True)
            in_margin = not page_bottom + margin < (bottom + top) / 2 < page_top - margin
            if cleaned := _cleaned(written):
                yield Line(cleaned, left, right, bottom, max(top - bottom, 1), number, in_margin)


def _cleaned(line: str) -> str:
    line = re.sub(f"[{LINE_END_HYPHENS}\xad]$", "-", line).replace("\xad", "")
    line = re.sub("^[\uf0a7\uf0b7]", "•", line)  # Word's bullets, in the Symbol font
    # A character outside the basic plane may come as two halves.
    return line.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
