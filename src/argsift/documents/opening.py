"""Opening a user's file, within limits."""

import codecs
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from argsift.errors import InputError

MAX_MEGABYTES = 500
MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# UTF-8's accents, punctuation and emoji, or a word in another script: Windows-1252 would garble it.
NOT_WINDOWS = re.compile(
    rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80\x82]|\xf0\x9f|[\xc0-\xff][\x80-\xff]{3}"
)


class Decoded(NamedTuple):
    text: str
    encoding: str
    notes: tuple[str, ...] = ()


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
        with parsing(path), zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    check_unpacked_size(path, size)


def check_unpacked_size(path: Path, size: int) -> None:
    if size > MAX_MEGABYTES * 1e6:
        raise InputError(
            f"{path} holds {size / 1e6:,.0f} MB; the limit is {MAX_MEGABYTES} MB a file. Split it."
        )


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(path, encoding).text


def decode(path: Path, encoding: str | None = None) -> Decoded:
    """Strictly. A byte-order mark outranks `encoding`, as it does in a browser."""
    content = path.read_bytes()
    marked = next((name for mark, name in MARKS.items() if content.startswith(mark)), None)
    declared = marked or encoding
    try:
        try:
            decoded = Decoded(content.decode(declared or "utf-8"), declared or "utf-8")
        except UnicodeDecodeError:
            if declared or NOT_WINDOWS.search(content):
                raise
            note = (
                f"{path} is not UTF-8 and was read as Windows-1252. If its accents look wrong, "
                "name its encoding with --encoding."
            )
            decoded = Decoded(content.decode("cp1252"), "cp1252", (note,))
    except LookupError as error:
        raise InputError(f"{encoding!r} is not an encoding. Try utf-8 or windows-1252.") from error
    except UnicodeDecodeError as error:
        name = (declared or "utf-8").removesuffix("-sig")
        before = error.object[: error.start].decode(name, errors="replace")
        other_way = "" if marked else ", or name the file's encoding with --encoding"
        raise InputError(
            f"{path}, line {_last_line(before)}: the byte 0x{error.object[error.start]:02X} after "
            f"{before[-20:]!r} is not valid {name.upper()}. Correct it{other_way}."
        ) from error
    if (place := decoded.text.find("\0")) >= 0:
        raise InputError(
            f"{path}, line {_last_line(decoded.text[:place])}: a NUL character. Remove it or, if "
            "the file is UTF-16 with no byte-order mark, add --encoding utf-16-le."
        )
    return decoded


def _last_line(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n") + 1


def storable(text: str) -> str:
    """Without lone surrogates, as a cut emoji or an odd file name leaves: no file can hold them."""
    return text if text.isascii() else text.encode(errors="replace").decode()


@contextmanager
def parsing(path: Path) -> Iterator[None]:
    """Names the file when a parser fails; each library has its own many ways to."""
    try:
        yield
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    except MemoryError as error:
        raise InputError(f"{path} does not fit in memory. Split it.") from error
    except Exception as error:
        kind = path.suffix.lstrip(".").upper()
        raise InputError(f"{path} cannot be read as {kind}: {error}") from error
