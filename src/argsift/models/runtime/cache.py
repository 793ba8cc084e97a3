"""Converted networks, one file each in the user's cache folder."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from argsift.models.manifest import Part
from argsift.models.source import CONVERTING_CODE, source_digest
from argsift.storage.destinations import cache_folder
from argsift.storage.files import replacing


def path_for(folder: Path, part: Part) -> Path:
    """Changes with the weights, the base model and the converting code."""
    key = [part.identity(folder), source_digest(CONVERTING_CODE)]
    return cache_folder() / f"int8-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.npz"


def read(path: Path) -> dict[str, np.ndarray] | None:
    """None if the file is missing or damaged."""
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    return None


def write(path: Path, arrays: dict[str, np.ndarray]) -> None:
    try:
        with replacing(path) as draft, draft.open("wb") as out:
            np.savez(out, allow_pickle=False, **arrays)
    except OSError as error:
        logging.getLogger("argsift").warning(
            f"Cannot keep the converted model in {path.parent} ({error.strerror}), so each run "
            "will convert it again. Set ARGSIFT_CACHE to a folder that you can write to."
        )
