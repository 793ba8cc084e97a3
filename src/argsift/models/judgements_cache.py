"""What a model has said of a map's texts, kept so that nothing is judged twice."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from argsift.models.protocol import Classifier, Encoder, Model, Pair, under
from argsift.models.thresholds import Cutoffs
from argsift.stances import PROBABILITY_COLUMNS

# A key is a digest of the network, the topic and the text, so the table holds no one's words.
SCHEMA = pa.schema({"key": pa.binary(16), "output": pa.binary()})
NO_JUDGEMENTS = SCHEMA.empty_table()
CLASSIFIED_COLUMNS = [*PROBABILITY_COLUMNS, "cut"]


class Judgements(Model):
    """A `Model` that asks `model` only for what is not in the `stored` tables."""

    def __init__(
        self, model: Model, stored: Iterable[pa.Table] = (), progress: bool = False
    ) -> None:
        self._model = model
        self._outputs = outputs = _Outputs(stored)
        super().__init__(
            classifier=_CachedClassifier(model.classifier, outputs, progress),
            second_reader=model.second_reader
            and _CachedClassifier(model.second_reader, outputs, progress),
            multilingual_classifier=_CachedClassifier(
                model.multilingual_classifier, outputs, progress
            ),
            encoder=_CachedEncoder(model.encoder, outputs, progress),
            multilingual_encoder=_CachedEncoder(model.multilingual_encoder, outputs, progress),
            manifest=model.manifest,
            folder=model.folder,
            fingerprint=model.fingerprint,
        )

    def unrecorded(self) -> Model:
        return self._model.unrecorded()

    def kept(self, key: bytes) -> bytes | None:
        """Returns an answer of a language model's, which share the table."""
        return self._outputs.stored.get(key)

    def keep(self, key: bytes, answer: bytes) -> None:
        self._outputs.stored[key] = self._outputs.used[key] = answer

    def table(self) -> pa.Table:
        """Returns what was asked for. Nothing stays of a text that has left the collection."""
        used = self._outputs.used
        keys = sorted(used)
        return pa.table([keys, [used[key] for key in keys]], schema=SCHEMA)


class _Outputs:
    def __init__(self, tables: Iterable[pa.Table]) -> None:
        self.stored: dict[bytes, bytes] = {}
        for table in tables:
            self.stored.update(zip(*table.to_pydict().values(), strict=True))
        self.used: dict[bytes, bytes] = {}

    def recall(
        self,
        cache_key: str,
        pairs: Sequence[Pair],
        compute: Callable[[list[Pair]], np.ndarray],
        dtype: type,
    ) -> np.ndarray:
        """Returns a row per pair, and computes only those that are not stored."""
        keys = [
            hashlib.blake2b("\0".join([cache_key, *pair]).encode(), digest_size=16).digest()
            for pair in pairs
        ]
        new = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in self.stored}
        if new:
            outputs: np.ndarray = compute(list(new.values())).astype(dtype, copy=False)
            self.stored.update(zip(new, map(np.ndarray.tobytes, outputs), strict=True))
        self.used.update((key, self.stored[key]) for key in keys)
        joined = bytearray().join(self.stored[key] for key in keys)
        return np.frombuffer(joined, dtype).reshape(len(keys), -1 if keys else 0)


@dataclass
class _CachedClassifier:
    classifier: Classifier
    outputs: _Outputs
    progress: bool

    @property
    def cache_key(self) -> str:
        return self.classifier.cache_key

    def classify(self, pairs: Sequence[Pair], progress: bool = False) -> pd.DataFrame:
        def compute(new: list[Pair]) -> np.ndarray:
            rows = self.classifier.classify(new, progress or self.progress)
            return rows[CLASSIFIED_COLUMNS].to_numpy(np.float64)

        outputs = self.outputs.recall(self.cache_key, pairs, compute, np.float64).reshape(-1, 4)
        columns = dict(zip(CLASSIFIED_COLUMNS, outputs.T, strict=True))
        return pd.DataFrame(columns | {"cut": columns["cut"].astype(bool)})


@dataclass
class _CachedEncoder:
    encoder: Encoder
    outputs: _Outputs
    progress: bool

    @property
    def cache_key(self) -> str:
        return self.encoder.cache_key

    @property
    def cutoffs(self) -> Cutoffs:
        return self.encoder.cutoffs

    def embed(self, topic: str, texts: Sequence[str], progress: bool = False) -> np.ndarray:
        def compute(new: list[Pair]) -> np.ndarray:
            return self.encoder.embed(topic, [text for _, text in new], progress or self.progress)

        return self.outputs.recall(self.cache_key, under(topic, texts), compute, np.float32)
