"""Users' text, made fit for a document: legal in XML, on one line, and short."""

import re

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
CUT_MARK = " […]"


def legal_in_xml(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(legal_in_xml(text).split())


def shortened(text: str, characters: int) -> str:
    """Cut after a word, where the text has spaces."""
    if len(text) <= characters:
        return text
    start = text[:characters]
    return (start.rpartition(" ")[0] or start) + CUT_MARK


def paragraphs_in(text: str) -> list[str]:
    """Split a person's text at its blank lines."""
    return [part.strip() for part in re.split(r"\n\s*\n", text) if part.strip()]
