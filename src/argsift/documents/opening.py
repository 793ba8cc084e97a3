"""Opening a user's file: its size, its encoding, and a parser's failure as a message."""

import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import chardet

from argsift.documents.limits import check_file_size
from argsift.errors import InputError

WITH_BYTE_ORDER_MARK = ["utf-8-sig", "utf-16", "utf-32"]
UNICODE = [*WITH_BYTE_ORDER_MARK, "ascii", "utf-8", "utf-16-le", "utf-16-be"]
# What spreadsheets and editors save. With rarer ones to choose from, a short file is misjudged.
CODE_PAGES = [
    *(f"cp{number}" for number in (874, 932, 949, *range(1250, 1259))),
    *(f"iso-8859-{number}" for number in (1, 2, 7, 9)),
    *("mac-roman", "koi8-r", "euc-jp", "gb18030", "big5"),
]
SUPERSETS = {"iso8859-1": "cp1252", "iso8859-9": "cp1254"}  # as browsers read these labels
# Lines of ASCII and Windows' punctuation. They would outvote the few that show the encoding.
# UTF-16 and UTF-32, whose lines start with a NUL, stay whole.
PLAIN_LINES = re.compile(
    rb"(?im)^(?!.?\0|.*charset=)[\0-\t\v-\x7f\x80\x85\x91-\x97\xa0\xa3]*+(?:\n|\Z)"
)
# From a few accented letters, chardet may prefer a rare code page to these common ones.
WESTERN = ("cp1252", "mac-roman")
CLOSE_SECOND = 0.4  # of the best guess's confidence
NOT_ASCII = re.compile(r"[^\0-\x7f]")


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
    guesses: list[Any] = chardet.detect_all(
        PLAIN_LINES.sub(b"", content) or content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        include_encodings=UNICODE + CODE_PAGES,
        compat_names=False,
    )
    ranking = [
        (SUPERSETS.get(one["encoding"], one["encoding"]), one["confidence"]) for one in guesses
    ]
    best, _ = ranking[0]
    name = best if best in WITH_BYTE_ORDER_MARK else encoding or best
    if name is None:
        raise InputError(f"{path} is not text. If it is, name its encoding with --encoding.")
    text = _strictly(path, content, name)
    if encoding or name in UNICODE or not (first := NOT_ASCII.search(text)):
        return Decoded(text, name, [])
    _refuse_if_doubtful(path, content, text, ranking)
    note = (
        f"{path} is not UTF-8 and was read as {name}, which gives "
        f"{_around(text, first.start())!r}. If that looks wrong, name its encoding with --encoding."
    )
    return Decoded(text, name, [note])


def _strictly(path: Path, content: bytes, name: str) -> str:
    try:
        return content.decode(name)
    except LookupError as error:
        raise InputError(f"{name!r} is not an encoding. Try utf-8 or windows-1252.") from error
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(name, errors="replace")
        raise InputError(
            f"{path}, line {len((before + '.').splitlines())}: the byte "
            f"0x{error.object[error.start]:02X} after {before[-20:]!r} is not valid "
            f"{name.upper()}. Correct it, or name the file's encoding with --encoding."
        ) from error


def _refuse_if_doubtful(
    path: Path, content: bytes, text: str, ranking: list[tuple[str, float]]
) -> None:
    """Nearly any bytes fit a code page, so chardet names one also where it cannot know."""
    from ftfy.badness import is_bad

    as_utf8 = content.decode(errors="replace")
    is_mostly_utf8 = len(NOT_ASCII.findall(as_utf8)) >= 2 * as_utf8.count("\ufffd")
    if is_mostly_utf8 or is_bad(text):
        _strictly(path, content, "utf-8")  # to name the first stray byte
    western = {name: content.decode(name, errors="replace") for name in WESTERN}
    is_multibyte = len(text) < len(content)  # Bytes seldom fit such an encoding by chance.
    if is_multibyte or text in western.values():
        return
    best, confidence = ranking[0]
    for rival, score in ranking:
        if rival in western and score >= CLOSE_SECOND * confidence:
            start = len(os.path.commonprefix([text, western[rival]]))
            raise InputError(
                f"{path} is not UTF-8, and its encoding is unclear. Add --encoding {rival} if it "
                f"says {_around(western[rival], start)!r}, or --encoding {best} if it says "
                f"{_around(text, start)!r}."
            )


def _around(text: str, place: int) -> str:
    """Returns a few words, to show how a character came out."""
    return " ".join(text[max(0, place - 12) : place + 12].split())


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
