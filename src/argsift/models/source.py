"""Digests of this package's own code, so that no cache outlives the code that filled it."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
NETWORK_CODE = ("networks/*.py",)
CONVERTING_CODE = (
    *NETWORK_CODE,
    "runtime/conversion/*.py",
    "runtime/conversion/*.txt",
    "runtime/pytorch.py",
)
JUDGING_CODE = (
    *CONVERTING_CODE,
    "runtime/int8.py",
    "claims.py",
    "model.py",
    "multilingual.py",
    "wording.py",
)


@cache
def source_digest(patterns: tuple[str, ...]) -> str:
    digest = hashlib.sha256()
    for pattern in patterns:
        for file in sorted(PACKAGE.glob(pattern)):
            digest.update(file.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]
