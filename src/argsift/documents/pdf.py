"""The text of a PDF file: its paragraphs, or what was typed into its form."""

import logging
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from pypdf import PdfReader
from pypdf.generic import StreamObject, create_string_object

from argsift.documents.pdf_layout import MARGIN, Line, paragraphs, without_running_lines
from argsift.errors import InputError

LINE_END_HYPHENS = "\x02\ufffe"  # PDFium's marks
# Running words, which a name, a date or an address beside a letter does not have.
WRITTEN_ANSWER = re.compile(r"\b[^\W\dA-Z]+\W+[^\W\dA-Z]+\W+[^\W\dA-Z]+ ")


@dataclass
class _Form:
    answers: dict[int, list[str]] = field(default_factory=dict)  # by page, from the top
    typed_notes: dict[int, list[str]] = field(default_factory=dict)  # typed onto a page
    has_ticks: bool = False


def read_pdf(path: Path) -> tuple[str, list[str]]:
    """The text, and notes on what was not read."""
    with closing(pdfium.PdfDocument(path)) as document:
        if document.get_formtype() == pdfium.raw.FORMTYPE_XFA_FULL:
            raise InputError(f"{path} is an XFA form. Print it to PDF from Adobe Reader first.")
        lines: list[Line] = []
        is_annotated = False
        page_numbers = range(1, len(document) + 1)
        for number in page_numbers:
            with closing(document[number - 1]) as page:
                lines += _lines(page, number)
                is_annotated |= pdfium.raw.FPDFPage_GetAnnotCount(page) > 0
    form = _read_form(path) if is_annotated else _Form()

    notes = []
    with_text = {line.page for line in lines}.union(form.answers, form.typed_notes)
    if blank := [str(number) for number in page_numbers if number not in with_text]:
        notes.append(f"{path}: no text on page {', '.join(blank)}. A scan needs OCR first.")
    lines = without_running_lines(lines)
    if any(WRITTEN_ANSWER.search(f"{text} ") for page in form.answers.values() for text in page):
        lines = [line for line in lines if line.page not in form.answers]
        notes.append(f"{path} is a form: on its pages with fields, only the answers were read.")
    if form.has_ticks:
        notes.append(f"{path}: ticked boxes were not read.")
    placed = list(paragraphs(lines))
    for typed in (form.answers, form.typed_notes):
        placed += [(number, text) for number, texts in typed.items() for text in texts]
    return "\n\n".join(text for _, text in sorted(placed, key=lambda pair: pair[0])), notes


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


def _read_form(path: Path) -> _Form:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    form, seen = _Form(), set()
    for number, page in enumerate(PdfReader(path).pages, start=1):
        listed = [one.get_object() for one in page.annotations or []]
        for annotation in sorted(filter(_is_shown, listed), key=_reading_order):
            if annotation.get("/Subtype") == "/FreeText":
                if text := _text(annotation, "/Contents"):
                    form.typed_notes.setdefault(number, []).append(text)
            elif annotation.get("/Subtype") == "/Widget":
                answers = form.answers.setdefault(number, [])
                kind = annotation.get_inherited("/FT", None)
                form.has_ticks |= kind == "/Btn" and annotation.get("/AS", "/Off") != "/Off"
                # A field may be shown in several places, as widgets under one parent.
                owner = annotation if "/T" in annotation else annotation.get("/Parent", annotation)
                is_new = id(owner.get_object()) not in seen
                seen.add(id(owner.get_object()))
                value = _text(annotation, "/V") if kind in ("/Tx", "/Ch") else ""
                if is_new and value and value != _text(annotation, "/DV"):
                    answers.append(value)
    return form


def _is_shown(annotation: Any) -> bool:
    hidden_flag = 2
    return isinstance(annotation, dict) and not int(annotation.get("/F", 0)) & hidden_flag


def _reading_order(annotation: Any) -> tuple[float, float]:
    if "/Rect" not in annotation:
        return 0, 0
    left, bottom, right, top = (float(length.get_object()) for length in annotation["/Rect"])
    return -round(max(bottom, top) / 10), min(left, right)


def _text(annotation: Any, key: str) -> str:
    value = annotation.get_inherited(key, None)
    value = None if value is None else value.get_object()
    if isinstance(value, StreamObject):  # A long answer may be stored as a stream.
        value = create_string_object(value.get_data())
    texts = value if isinstance(value, list) else [value]
    return re.sub(r"\r\n?", "\n", "\n".join(one for one in texts if isinstance(one, str))).strip()
