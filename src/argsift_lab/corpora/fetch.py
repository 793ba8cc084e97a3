"""Getting a corpus's files, checked against their SHA-256."""

import logging
import os
import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import pooch

from argsift.errors import InputError
from argsift.storage.files import replacing

RETRIES = 2
TIMEOUT_SECONDS = 30
ABSENT = (403, 404, 410)  # S3 answers 403 for a missing file, unless the bucket may be listed.
MAX_MEMBER_BYTES = 20 * 10**9

pooch.get_logger().setLevel(logging.WARNING)


class Address(NamedTuple):
    location: str  # a URL or a local path
    member: str | None = None  # the end of the file's path, if `location` is a zip archive


class NotFoundError(InputError):
    """No address had the file at all, as opposed to having a wrong one."""


def mirror_addresses(relative_path: str) -> list[Address]:
    mirror = os.environ.get("ARGSIFT_MIRROR", "").rstrip("/")
    if not mirror:
        return []
    return [Address(f"{mirror}/{quote(relative_path) if _is_url(mirror) else relative_path}")]


def mirror_folder() -> Path | None:
    """The mirror, if there is one and it is on this machine."""
    mirror = os.environ.get("ARGSIFT_MIRROR")
    return Path(mirror).expanduser() if mirror and not _is_url(mirror) else None


def fetch_file(
    target: Path, sha256: str, addresses: Sequence[Address], downloads: Path, advice: str = ""
) -> Address | None:
    """Take the file from the first address that has it right, and say which, if one was needed.

    `downloads` is a scratch folder, in which an archive is kept for its other members.
    """
    if target.is_file() and pooch.file_hash(str(target)) == sha256:
        return None
    failures, all_absent = [], True
    for address in addresses:
        try:
            with replacing(target) as draft:
                _copy(_local_copy(address.location, downloads), address.member, draft)
                if (found := pooch.file_hash(str(draft))) != sha256:
                    raise InputError(f"wrong checksum: SHA-256 is {found}, not {sha256}")
            return address
        except (OSError, InputError, zipfile.BadZipFile) as error:
            status = getattr(getattr(error, "response", None), "status_code", None)
            all_absent &= isinstance(error, FileNotFoundError) or status in ABSENT
            failures.append(f"\n  {address.location}: {_cause(error)}")
    advice = advice or f"Check the network, set ARGSIFT_MIRROR, or put the file at {target}."
    raise (NotFoundError if all_absent else InputError)(
        f"Cannot get {target.name}. Tried:{''.join(failures)}\n{advice}"
    )


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="argsift-download-")


def _local_copy(location: str, downloads: Path) -> Path:
    if not _is_url(location):
        return Path(location).expanduser()
    name = pooch.utils.unique_file_name(location)
    source = pooch.create(
        downloads, "", registry={name: None}, urls={name: location}, retry_if_failed=RETRIES
    )
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT_SECONDS)
    return Path(source.fetch(name, downloader=downloader))


def _copy(source: Path, member: str | None, target: Path) -> None:
    """Only the wanted member is unpacked, and never to a path that the archive names."""
    if member is None:
        shutil.copyfile(source, target)
        return
    with zipfile.ZipFile(source) as archive:
        for entry in archive.infolist():
            if f"/{entry.filename}".endswith(f"/{member}"):
                if entry.file_size > MAX_MEMBER_BYTES:
                    raise InputError(f"{member} unpacks to more than 20 GB")
                with archive.open(entry) as packed, target.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                return
    raise InputError(f"the archive has no {member}")


def _cause(error: Exception) -> str:
    plain_words = {
        "ChunkedEncodingError": "the download was cut off",
        "ConnectionError": "no connection",
        "FileNotFoundError": "no such file",
    }
    return plain_words.get(type(error).__name__, str(error))


def _is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))
