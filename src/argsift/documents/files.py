"""Opening a user's file, within limits."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bs4 import UnicodeDammit

from argsift.errors import InputError

MAX_MEGABYTES = 500


def check_size(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path} is a folder." if path.is_dir() else f"{path} does not exist.")
    size = path.stat().st_size
    if size == 0:
        raise InputError(f"{path} is empty.")
    if zipfile.is_zipfile(path):
        with parsing(path), zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > MAX_MEGABYTES * 1e6:
        raise InputError(
            f"{path} holds {size / 1e6:,.0f} MB; the limit is {MAX_MEGABYTES} MB a file. Split it."
        )


def read_text(path: Path) -> str:
    encodings = ["utf-8", "windows-1252"]
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=encodings)
    text = decoded.unicode_markup or ""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"{path}, line {line}: a NUL character. Remove it or, if the file is not text or is "
            "UTF-16 with no byte-order mark, save it as UTF-8 text."
        )
    if text and not (decoded.original_encoding or "").startswith(("utf-", "windows-1252")):
        raise InputError(f"{path} is not valid UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text


def storable(text: str) -> str:
    """Without lone surrogates, as a cut emoji or an odd file name leaves: no file can hold them."""
    return text.encode(errors="replace").decode()


@contextmanager
def parsing(path: Path) -> Iterator[None]:
    """Names the file when a parser fails; each library has its own many ways to."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        kind = path.suffix.lstrip(".").upper()
        raise InputError(f"{path} cannot be read as {kind}: {error}") from error
