"""Token vectors on disk, so that all folds and seeds of a system share one pass of its embedder."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from argsift.storage.files import replacing


def write_tokens(path: Path, vectors: Iterable[tuple[str, np.ndarray]]) -> None:
    halved = {_key(text): np.ascontiguousarray(tokens, np.float16) for text, tokens in vectors}
    with replacing(path) as draft:
        save_file(halved, draft, metadata={"format": "1"})


class TokenStore:
    def __init__(self, path: Path) -> None:
        self._vectors = load_file(path)

    def __getitem__(self, text: str) -> np.ndarray:
        return self._vectors[_key(text)]


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
