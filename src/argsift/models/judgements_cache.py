"""What a model has said of a map's texts, kept so that nothing is judged twice."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from argsift.models.manifest import Manifest
from argsift.models.protocol import Model
from argsift.stances import PROBABILITY_COLUMNS

# A key is a digest of the model, the topic and the text, so the table holds no one's words.
SCHEMA = pa.schema({"key": pa.binary(16), "output": pa.binary()})
NO_JUDGEMENTS = SCHEMA.empty_table()
CLASSIFIED_COLUMNS = [*PROBABILITY_COLUMNS, "cut"]


class Judgements:
    """A `Model` that asks `model` only for what is not in the `stored` tables."""

    def __init__(
        self, model: Model, stored: Iterable[pa.Table] = (), progress: bool = False
    ) -> None:
        self._model, self._progress = model, progress
        self._stored: dict[bytes, bytes] = {}
        for table in stored:
            self._stored.update(zip(*table.to_pydict().values(), strict=True))
        self._used: dict[bytes, bytes] = {}

    @property
    def folder(self) -> Path:
        return self._model.folder

    @property
    def manifest(self) -> Manifest:
        return self._model.manifest

    @property
    def fingerprint(self) -> str:
        return self._model.fingerprint

    @property
    def cache_key(self) -> str:
        return self._model.cache_key

    def classify(self, topic: str, texts: Sequence[str], progress: bool = False) -> pd.DataFrame:
        def compute(new: list[str]) -> np.ndarray:
            rows = self._model.classify(topic, new, progress or self._progress)
            return rows[CLASSIFIED_COLUMNS].to_numpy(np.float64)

        outputs = self._recall("classify", topic, texts, compute, np.float64)
        rows = pd.DataFrame(outputs.reshape(-1, 4), columns=CLASSIFIED_COLUMNS)
        return rows.astype({"cut": bool})

    def vectors(
        self, topic: str, texts: Sequence[str], progress: bool = False, multilingual: bool = False
    ) -> np.ndarray:
        def compute(new: list[str]) -> np.ndarray:
            return self._model.vectors(topic, new, progress or self._progress, multilingual)

        job = "multilingual vectors" if multilingual else "vectors"
        return self._recall(job, topic, texts, compute, np.float32)

    def table(self) -> pa.Table:
        """What was asked for. Nothing stays of a text that has left the collection."""
        keys = sorted(self._used)
        return pa.table([keys, [self._used[key] for key in keys]], schema=SCHEMA)

    def _recall(
        self,
        job: str,
        topic: str,
        texts: Sequence[str],
        compute: Callable[[list[str]], np.ndarray],
        dtype: type,
    ) -> np.ndarray:
        prefix = "\0".join([self.cache_key, job, topic, ""])
        keys = [
            hashlib.blake2b((prefix + text).encode(), digest_size=16).digest() for text in texts
        ]
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._stored}
        if new:
            outputs: np.ndarray = compute(list(new.values())).astype(dtype, copy=False)
            self._stored.update(zip(new, map(np.ndarray.tobytes, outputs), strict=True))
        self._used.update((key, self._stored[key]) for key in keys)
        joined = bytearray().join(self._stored[key] for key in keys)
        return np.frombuffer(joined, dtype).reshape(len(keys), -1 if keys else 0)
