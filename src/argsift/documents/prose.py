"""The text of a document, with a blank line between its paragraphs."""

import re
from pathlib import Path

from argsift.documents.opendocument import read_odt
from argsift.documents.opening import check_size, decode, parsing, storable
from argsift.documents.web_pages import page_text
from argsift.documents.word import read_docx
from argsift.errors import InputError

PLAIN_FORMATS = {".txt", ".text", ".md", ".markdown"}
PROSE_FORMATS = PLAIN_FORMATS | {".html", ".htm", ".pdf", ".docx", ".odt"}
BOX_LINE = re.compile(r"^[ \t]*[☐☑☒].*", re.MULTILINE)


def read_prose(path: Path, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and notes on what could not be read."""
    check_size(path)
    suffix = path.suffix.lower()
    with parsing(path):
        if suffix in PLAIN_FORMATS:
            text, _, notes = decode(path, encoding)
        else:
            text, notes = _extract(path, encoding)
            text = _without_unticked_options(text)
    if not text.strip():
        raise InputError(f"{path} has no text." + " A scan needs OCR first." * (suffix == ".pdf"))
    return storable(text), notes


def _extract(path: Path, encoding: str | None) -> tuple[str, list[str]]:
    suffix = path.suffix.lower()
    notes: list[str] = []
    if suffix == ".pdf":
        from argsift.documents.pdf import read_pdf  # slow to import

        return read_pdf(path)
    if suffix == ".docx":
        text, left_out = read_docx(path)
    elif suffix == ".odt":
        text, left_out = read_odt(path)
    else:
        markup, _, notes = decode(path, encoding)
        text, left_out = page_text(markup)
    if left_out:
        notes.append(f"{path}: not read: {'; '.join(left_out)}.")
    return text, notes


def _without_unticked_options(text: str) -> str:
    """In "☐ I support it ☒ I oppose it", only the second is what the writer says."""
    if "☒" not in text and "☑" not in text:  # Then the boxes may be mere bullets.
        return text

    def ticked(line: re.Match[str]) -> str:
        options = [option.strip() for option in re.findall("[☑☒]([^☐☑☒]*)", line[0])]
        # A box by itself, as in a table, says which of the cells beside it is meant.
        return "\n".join(options) if line[0].strip(" \t☐☑☒") else line[0]

    return BOX_LINE.sub(ticked, text)
