"""The text of a document, with a blank line between its paragraphs."""

import logging
import re
from pathlib import Path

from bs4 import BeautifulSoup

from argsift.documents.files import check_size, parsing, read_text, storable
from argsift.errors import InputError

PLAIN_FORMATS = {".txt", ".text", ".md", ".markdown"}
PROSE_FORMATS = PLAIN_FORMATS | {".html", ".htm", ".pdf", ".docx"}
HTML_BLOCKS = re.compile(
    r"^(p|div|li|dt|dd|td|th|h\d|title|section|article|header|footer|main|aside|blockquote|pre"
    r"|figcaption|caption|summary|nav)$"
)


def read_prose(path: Path) -> tuple[str, list[str]]:
    """The text, and notes on what could not be read."""
    check_size(path)
    suffix, notes = path.suffix.lower(), []
    with parsing(path):
        if suffix == ".pdf":
            pages = _pdf_pages(path)
            text = "\n".join(pages)
            if blank := [str(number) for number, page in enumerate(pages, 1) if not page.strip()]:
                notes.append(f"{path}: no text on page {', '.join(blank)}. A scan needs OCR first.")
        elif suffix == ".docx":
            text = _docx(path)
        else:
            text = read_text(path) if suffix in PLAIN_FORMATS else _html(read_text(path))
    if not text.strip():
        raise InputError(f"{path} has no text." + " A scan needs OCR first." * (suffix == ".pdf"))
    return storable(text), notes


def _html(markup: str) -> str:
    page = BeautifulSoup(markup, "html.parser")
    for hidden in page(["script", "style", "template"]):
        hidden.decompose()
    # Markup's own line ends mean nothing, so two separator characters stand for the real ones.
    for line_end in page("br"):
        line_end.replace_with("\u2028")
    for block in page(HTML_BLOCKS):
        block.insert(0, "\u2029")
        block.append("\u2029")
    paragraphs = (
        "\n".join(" ".join(line.split()) for line in paragraph.split("\u2028")).strip()
        for paragraph in page.get_text().split("\u2029")
    )
    return "\n\n".join(filter(None, paragraphs))


def _pdf_pages(path: Path) -> list[str]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    return [page.extract_text().strip() for page in PdfReader(path).pages]


def _docx(path: Path) -> str:
    import docx

    # From the XML, since `paragraphs` omits tables, form fields and tracked insertions.
    paragraphs = docx.Document(str(path)).element.body.xpath(".//w:p")
    runs = "./w:r | ./*/w:r | ./w:sdt/w:sdtContent/w:r"
    texts = ("".join(run.text for run in paragraph.xpath(runs)) for paragraph in paragraphs)
    return "\n\n".join(text for text in texts if text.strip())
