"""Word vectors from GloVe, word2vec and fastText files."""

import gzip
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np

from argsift.errors import InputError


def static_vectors(path: Path, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
    """A row for each word that the file has, as written or in lower case.

    A text with no such word gets one row of zeros.
    """
    words = set(chain.from_iterable(texts))
    known = read_vectors(path, words | {word.lower() for word in words})
    if not known:
        raise InputError(f"{path} has none of the corpus's words.")
    blank = np.zeros_like(next(iter(known.values())))
    found = ([known.get(word, known.get(word.lower())) for word in text] for text in texts)
    return [np.stack([row for row in rows if row is not None] or [blank]) for rows in found]


def read_vectors(path: Path, words: set[str]) -> dict[str, np.ndarray]:
    """Only `words` are kept, since a whole file takes several GB. `.bin` is word2vec's format."""
    wanted = {word.encode() for word in words}
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    is_binary = path.name.lower().removesuffix(".gz").endswith(".bin")
    try:
        with opener(path, "rb") as file:
            entries = (_binary_entries if is_binary else _text_entries)(file, wanted)
            return {word.decode(): vector for word, vector in entries}
    except (ValueError, EOFError, gzip.BadGzipFile) as error:
        raise InputError(
            f"{path} is not a whole GloVe, word2vec or fastText file. "
            "For fastText, use the .vec file and not the .bin."
        ) from error


def _text_entries(file: IO[bytes], wanted: set[bytes]) -> Iterator[tuple[bytes, np.ndarray]]:
    first = file.readline()
    _, *rest = first.split()
    has_header = len(rest) == 1  # word2vec and fastText open with the count and the size
    size = int(rest[0]) if has_header else len(rest)
    for line in chain([] if has_header else [first], file):
        if line.partition(b" ")[0] in wanted:
            # Some of GloVe's words have spaces in them.
            word, *numbers = line.rstrip().rsplit(b" ", size)
            if word in wanted:
                yield word, np.array(numbers, dtype=np.float32).reshape(size)


def _binary_entries(file: IO[bytes], wanted: set[bytes]) -> Iterator[tuple[bytes, np.ndarray]]:
    count, size = map(int, file.readline().split())
    for _ in range(count):
        word = bytearray()
        while (byte := file.read(1)) not in (b" ", b""):
            word += byte
        vector = np.frombuffer(file.read(4 * size), dtype="<f4").reshape(size)
        if (name := bytes(word).lstrip(b"\n")) in wanted:
            yield name, vector
