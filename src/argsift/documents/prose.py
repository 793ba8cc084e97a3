"""The text of a document, with a blank line between its paragraphs."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from argsift.documents.forms import Paragraph, respondents_words
from argsift.documents.not_language import without_encoded_data
from argsift.documents.opendocument import read_odt
from argsift.documents.opening import check_size, decode, parsing, storable
from argsift.documents.web_pages import page_text
from argsift.documents.word import read_docx
from argsift.errors import InputError

if TYPE_CHECKING:
    from argsift.documents.mail import Mail

PLAIN_FORMATS = {".txt", ".text", ".md", ".markdown"}
MAIL_FORMATS = {".eml", ".msg"}
PROSE_FORMATS = PLAIN_FORMATS | MAIL_FORMATS | {".html", ".htm", ".pdf", ".docx", ".odt"}


def read_prose(path: Path, encoding: str | None = None) -> tuple[str, list[str]]:
    """Returns the text, and notes on what was not read."""
    check_size(path)
    with parsing(path):
        whole, notes = _extract(path, encoding)
    text = without_encoded_data(whole)
    if not text.strip():
        if whole.strip():
            raise InputError(f"{path} holds data that is not language.")
        raise InputError(" ".join([f"{path} has no text.", *notes]))
    if text != whole:
        notes.append(f"{path}: not read: data that is not language.")
    return storable(text), notes


def with_attachments(source: str, mail: "Mail") -> tuple[str, list[str]]:
    """Returns a message's text followed by that of its documents, and notes on the rest."""
    texts, notes = [mail.body], []
    with tempfile.TemporaryDirectory() as folder:
        for name, content in mail.attachments:
            suffix = Path(name).suffix.lower()
            if suffix not in PROSE_FORMATS - MAIL_FORMATS:
                notes.append(f"{source}: the attachment {name!r} was not read.")
                continue
            copy = Path(folder, f"attachment{suffix}")
            copy.write_bytes(content)
            try:
                text, remarks = read_prose(copy)
            except InputError as error:
                text, remarks = "", [str(error)]
            texts.append(text.strip())
            notes += [remark.replace(str(copy), f"{source}, {name!r}") for remark in remarks]
    return "\n\n".join(filter(None, texts)), notes


def _extract(path: Path, encoding: str | None) -> tuple[str, list[str]]:
    suffix, is_locked = path.suffix.lower(), False
    notes: list[str] = []
    if suffix in PLAIN_FORMATS:
        text, _, notes = decode(path, encoding)
        return text, notes
    if suffix in MAIL_FORMATS:
        from argsift.documents.mail import read_mail  # slow to import

        return with_attachments(str(path), read_mail(path))
    if suffix == ".pdf":
        from argsift.documents.pdf import read_pdf  # slow to import

        paragraphs, left_out = read_pdf(path)
    elif suffix == ".docx":
        paragraphs, left_out, is_locked = read_docx(path)
    elif suffix == ".odt":
        paragraphs, left_out = read_odt(path)
    else:
        markup, _, notes = decode(path, encoding)
        text, left_out = page_text(markup)
        paragraphs = list(map(Paragraph, text.split("\n\n")))
    text, is_form = respondents_words(paragraphs, is_locked)
    left_out += ["the form's printed text"] * is_form
    if left_out:
        notes.append(f"{path}: not read: {'; '.join(dict.fromkeys(left_out))}.")
    return text, notes
