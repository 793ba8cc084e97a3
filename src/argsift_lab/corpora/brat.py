"""Sentences from brat's pairs of files: a text, and spans of it in a `.ann` file."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

import pandas as pd

from argsift.text.lines import Span, trimmed
from argsift.text.sentences import plain_sentence_spans

# A discontinuous span has `;` among its offsets, and so does not match.
SPAN = re.compile(r"^T\d+\t(\S+) (\d+) (\d+)\t", re.MULTILINE)


def read_brat(
    files: Mapping[str, bytes], markup: str | None = None, byte_offsets: bool = False
) -> pd.DataFrame:
    """One row per sentence, with `path`, and `is_argument` if it wholly contains a claim.

    What the pattern `markup` matches is counted by the offsets and is part of no sentence.
    """
    rows = []
    for path in sorted(PurePosixPath(name) for name in files if name.endswith(".ann")):
        # Decoded from bytes, since offsets count both characters of a CRLF.
        raw = files[str(path.with_suffix(".txt"))]
        text = raw.decode()
        if markup:
            text = re.sub(markup, lambda found: "\n" * len(found[0]), text)
        claims = list(_claims(files[str(path)].decode()))
        if byte_offsets:
            claims = [(_characters(raw, start), _characters(raw, end)) for start, end in claims]
        claims = [trimmed(text, claim) for claim in claims]
        rows += [
            (path, text[start:end], any(start <= left < right <= end for left, right in claims))
            for start, end in plain_sentence_spans(text)
        ]
    sentences = pd.DataFrame(rows, columns=["path", "sentence", "is_argument"])
    return sentences.assign(document=[path.stem for path in sentences["path"]])


def _claims(annotations: str) -> Iterator[Span]:
    for kind, start, end in SPAN.findall(annotations):
        if "claim" in kind.lower():
            yield int(start), int(end)


def _characters(raw: bytes, byte_count: int) -> int:
    return len(raw[:byte_count].decode(errors="ignore"))
