"""A general code book, for a group in which nobody says what all of them are talking about."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from argsift.models.protocol import Encoder
from argsift.storage.destinations import cache_folder
from argsift.storage.files import replacing

# In place of a topic, so that one set of vectors serves all maps.
ANY_TOPIC = "Subjects"
_VECTORS: dict[str, np.ndarray] = {}  # by the encoder's key


@cache
def subjects() -> list[str]:
    """List the book's headings. They are model-written and in English, and take no side."""
    return Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()


def nearest_subjects(encoder: Encoder, vector: np.ndarray, count: int) -> list[str]:
    if encoder.cache_key not in _VECTORS:
        _VECTORS[encoder.cache_key] = _embedded(encoder)
    cosines = (_VECTORS[encoder.cache_key] @ vector).round(5)
    return [subjects()[row] for row in np.argsort(-cosines, kind="stable")[:count]]


def _embedded(encoder: Encoder) -> np.ndarray:
    key = hashlib.sha256(repr([encoder.cache_key, ANY_TOPIC, subjects()]).encode())
    path = cache_folder() / f"subjects-{key.hexdigest()[:16]}.npy"
    with suppress(OSError, ValueError, EOFError):  # It is missing or damaged.
        return np.load(path)
    vectors = encoder.embed(ANY_TOPIC, subjects()).astype(np.float32)
    with suppress(OSError), replacing(path) as draft, draft.open("wb") as file:
        np.save(file, vectors)
    return vectors
