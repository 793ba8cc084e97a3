"""A text's meaning as the weighted mean of its tokens' vectors: no network runs, so it is quick."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from safetensors import safe_open
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from argsift.clustering.neighbours import unit_vectors
from argsift.models.loading.checks import reading_model
from argsift.models.loading.hub import locate

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
DIMENSIONS = 384
MAX_TOKENS = 512
# The vocabulary lists single characters, and then, from "the", words by falling frequency.
FIRST_WORD = 1_996
HALF_WEIGHT_RANK = 1_000
NEAR_WORDS = 30
NEAR_COSINE = 0.35


class WordVectors:
    """Weights come from the vocabulary and not the collection, so adding texts changes nothing."""

    def __init__(self) -> None:
        folder = locate(MODEL, REVISION)
        with reading_model(MODEL, folder), safe_open(folder / "model.safetensors", "numpy") as file:
            table = file.get_tensor("embeddings.word_embeddings.weight")
            self._tokenizer: Any = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        rank = (np.arange(len(table), dtype=np.float32) + 1 - FIRST_WORD).clip(0)
        self._weights = rank / (rank + HALF_WEIGHT_RANK)
        # Without the direction that all English shares, unrelated texts have a cosine near 0.
        frequency = (rank > 0) / (rank + HALF_WEIGHT_RANK)
        self._table = table - frequency @ table / frequency.sum()

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        tokens = self._tokens(texts)
        ids = np.fromiter(chain.from_iterable(tokens), int)
        starts = np.cumsum([0, *map(len, tokens)])
        counts = csr_array((self._weights[ids], ids, starts), (len(texts), len(self._table)))
        return unit_vectors(counts @ self._table)

    def weight(self, word: str) -> float:
        """From 0 for the commonest words to 1 for those too rare to have a token."""
        (ids,) = self._tokens([word])
        return float(self._weights[ids[0]]) if len(ids) == 1 else 1.0

    def near(self, word: str) -> list[str]:
        """Words of like meaning, such as `marijuana` for `cannabis`."""
        (ids,) = self._tokens([word])
        if len(ids) != 1:
            return []
        cosines = self._table @ unit_vectors(self._table[ids[0]]) / self._lengths
        best = np.argsort(-cosines)[:NEAR_WORDS]
        tokens = map(self._tokenizer.id_to_token, best[cosines[best] >= NEAR_COSINE])
        return [token for token in tokens if token.isalpha()]

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.linalg.norm(self._table, axis=1)

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        encoded = self._tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        return [text.ids for text in encoded]
