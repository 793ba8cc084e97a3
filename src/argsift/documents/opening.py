"""Opening a user's file: its size, its encoding, and a parser's failure as a message."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import chardet

from argsift.documents.limits import check_file_size
from argsift.errors import InputError

WITH_BYTE_ORDER_MARK = ["utf-8-sig", "utf-16", "utf-32"]
UNICODE = [*WITH_BYTE_ORDER_MARK, "ascii", "utf-8", "utf-16-le", "utf-16-be"]
# What spreadsheets and editors save. With rarer ones to choose from, a short file is misjudged.
CODE_PAGES = [
    *(f"cp{number}" for number in (874, 932, 949, *range(1250, 1259))),
    *(f"iso-8859-{number}" for number in (2, 5, 7)),
    *("mac-roman", "koi8-r", "euc-jp", "gb18030", "big5"),
]


class Decoded(NamedTuple):
    text: str
    encoding: str
    notes: list[str]


def check_size(path: Path) -> None:
    with parsing(path):
        if not path.exists():
            raise InputError(f"{path} does not exist.")
        if not path.is_file():
            raise InputError(f"{path} is {'a folder' if path.is_dir() else 'not a saved file'}.")
        size = path.stat().st_size
        if size == 0:
            raise InputError(f"{path} is empty.")
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                size = sum(member.file_size for member in archive.infolist())
    check_file_size(path, size)


def read_text(path: Path) -> str:
    return decode(path).text


def decode(path: Path, encoding: str | None = None) -> Decoded:
    """Reads a text file. A byte-order mark outranks `encoding`, as it does in a browser."""
    content = path.read_bytes()
    detected = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=UNICODE + CODE_PAGES,
        compat_names=False,
    )["encoding"]
    name = detected if detected in WITH_BYTE_ORDER_MARK else encoding or detected
    if name is None:
        raise InputError(f"{path} is not text. If it is, name its encoding with --encoding.")
    try:
        text = content.decode(name)
    except LookupError as error:
        raise InputError(f"{name!r} is not an encoding. Try utf-8 or windows-1252.") from error
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(name, errors="replace")
        raise InputError(
            f"{path}, line {len((before + '.').splitlines())}: the byte "
            f"0x{error.object[error.start]:02X} after {before[-20:]!r} is not valid "
            f"{name.upper()}. Correct it, or name the file's encoding with --encoding."
        ) from error
    if encoding or name in UNICODE or not (example := re.search(r"\w{0,9}[^\0-~]\w{0,9}", text)):
        return Decoded(text, name, [])
    note = (
        f"{path} is not UTF-8 and was read as {name}, which gives {example[0]!r}. "
        "If that looks wrong, name its encoding with --encoding."
    )
    return Decoded(text, name, [note])


def storable(text: str) -> str:
    """Replaces the lone surrogates that a cut emoji or an odd file name leaves."""
    return text if text.isascii() else text.encode(errors="replace").decode()


@contextmanager
def parsing(path: Path) -> Iterator[None]:
    """Names the file when a parser fails; each library has its own many ways to."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except PermissionError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    except MemoryError as error:
        raise InputError(f"{path} does not fit in memory. Split it.") from error
    except BaseException as error:  # A panic in calamine's Rust code is no Exception.
        kind = path.suffix.lstrip(".").upper()
        raise InputError(f"{path} cannot be read as {kind}: {error}") from error
