"""What was typed into the fields of a PDF page, or onto it."""

import ctypes
import re
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from argsift.documents.forms import EMPTY, TICKED

# Text typed onto the page, sticky notes, and comments on marked words.
NOTES = {
    raw.FPDF_ANNOT_FREETEXT,
    raw.FPDF_ANNOT_TEXT,
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
}


class Annotation(NamedTuple):
    kind: Literal["field", "box", "note"]
    name: str  # of a field, which may be shown in several places
    text: str
    rectangle: tuple[float, float, float, float]  # left, bottom, right, top


def annotations_of(page: pdfium.PdfPage) -> list[Annotation]:
    """Lists those that a viewer shows, from the top of the page."""
    return sorted(_read(page), key=lambda one: (-round(one.rectangle[3] / 10), one.rectangle[0]))


def _read(page: pdfium.PdfPage) -> Iterator[Annotation]:
    form = page.formenv
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        handle = raw.FPDFPage_GetAnnot(page, index)
        try:
            if raw.FPDFAnnot_GetFlags(handle) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                continue
            subtype, rectangle = raw.FPDFAnnot_GetSubtype(handle), _rectangle(handle)
            if subtype in NOTES:
                yield Annotation("note", "", _entry(handle, b"Contents"), rectangle)
            elif subtype == raw.FPDF_ANNOT_WIDGET:
                name = _string(raw.FPDFAnnot_GetFormFieldName, form, handle)
                kind = raw.FPDFAnnot_GetFormFieldType(form, handle)
                if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
                    is_ticked = _entry(handle, b"AS") not in ("", "Off")
                    yield Annotation("box", name, TICKED if is_ticked else EMPTY, rectangle)
                else:
                    yield Annotation("field", name, _answer(form, handle), rectangle)
        finally:
            raw.FPDFPage_CloseAnnot(handle)


def _answer(form: Any, field: Any) -> str:
    """Gives a list's chosen labels, or the typed text, unless the form came with it."""
    value = _string(raw.FPDFAnnot_GetFormFieldValue, form, field)
    if value == _entry(field, b"DV"):
        return ""
    chosen = [
        _string(raw.FPDFAnnot_GetOptionLabel, form, field, option)
        for option in range(raw.FPDFAnnot_GetOptionCount(form, field))
        if raw.FPDFAnnot_IsOptionSelected(form, field, option)
    ]
    return "\n".join(chosen) or value


def _rectangle(annotation: Any) -> tuple[float, float, float, float]:
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, box)
    (left, right), (bottom, top) = sorted([box.left, box.right]), sorted([box.bottom, box.top])
    return left, bottom, right, top


def _entry(annotation: Any, key: bytes) -> str:
    return _string(raw.FPDFAnnot_GetStringValue, annotation, key)


def _string(function: Callable[..., int], *arguments: Any) -> str:
    """Calls PDFium once for a string's length, and again for the string."""
    buffer = ctypes.create_string_buffer(function(*arguments, None, 0))
    function(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    text = buffer.raw.decode("utf-16-le", "replace")
    return re.sub(r"\r\n?", "\n", re.sub("[\0\xad]", "", text)).strip()
