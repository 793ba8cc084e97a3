"""Running a converted network, with neither PyTorch nor Transformers loaded."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import onnxruntime
import pandas as pd
from tokenizers import Tokenizer
from tqdm import tqdm

Parts = dict[str, np.ndarray]
TOKENS_A_BATCH = 384  # larger batches are no faster
TEXTS_AT_ONCE = 4_096


class Int8Network:
    def __init__(self, parts: Parts) -> None:
        options = onnxruntime.SessionOptions()
        # A batch a core keeps the cores busier than sharing out each product.
        options.intra_op_num_threads = 1
        # The graph is written as it should run; the fused layer norm is several times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            parts["graph"].tobytes(), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_buffer(parts["tokenizer"].tobytes())
        self._words, self._types, self._positions = (
            parts[name] for name in ("words", "types", "positions")
        )

    def run(
        self, inputs: Sequence[str] | Sequence[tuple[str, str]], progress: str | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """A row of outputs for each text or pair of texts, and which of them were cut."""
        width = self._session.get_outputs()[0].shape[1]
        outputs, cut = np.empty((len(inputs), width), np.float32), np.empty(len(inputs), bool)
        bar = tqdm(total=len(inputs), desc=progress, disable=not progress, mininterval=1)
        pool = ThreadPoolExecutor(_cores())
        try:
            for start in range(0, len(inputs), TEXTS_AT_ONCE):
                texts = self._tokenizer.encode_batch_fast(inputs[start : start + TEXTS_AT_ONCE])
                cut[start : start + len(texts)] = [bool(text.overflowing) for text in texts]
                tokens = [(text.ids, text.type_ids) for text in texts]
                batches = _batches_of_equal_length(np.array([len(text) for text in texts]))
                stacked = (np.array([tokens[row] for row in batch]) for batch in batches)
                for batch, output in zip(batches, pool.map(self._forward, stacked), strict=True):
                    outputs[start + batch] = output
                    bar.update(len(batch))
        finally:
            pool.shutdown(cancel_futures=True)
            bar.close()
        return outputs, cut

    def _forward(self, tokens: np.ndarray) -> np.ndarray:
        ids, type_ids = tokens.swapaxes(0, 1)
        embedded = self._types.take(type_ids, axis=0, mode="clip")
        embedded += self._words[ids]
        embedded += self._positions[: ids.shape[1]]
        return self._session.run(None, {"embedded": embedded})[0]


@dataclass
class Int8Classifier:
    network: Int8Network
    hypothesis: str | None
    sentence_first: bool

    def judge(
        self, topic: str, sentences: Sequence[str], progress: str | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The probabilities of `STANCES`, and which sentences were cut."""
        if self.hypothesis is None:
            return self.network.run(sentences, progress)
        claim = self.hypothesis.replace("{topic}", topic)
        pairs = [(text, claim) if self.sentence_first else (claim, text) for text in sentences]
        return self.network.run(pairs, progress)


@dataclass
class Int8Encoder:
    """`BiEncoder`'s counterpart."""

    network: Int8Network
    topic_removal: float

    def vectors(
        self, topic: str, sentences: Sequence[str], progress: str | None = None
    ) -> np.ndarray:
        vectors, _ = self.network.run([topic, *sentences], progress)
        return self._without_topic(vectors[1:], vectors[:1])

    def score(self, pairs: pd.DataFrame, progress: str | None = None) -> np.ndarray:
        codes, texts = pd.factorize(pairs[["topic", "sentence_1", "sentence_2"]].to_numpy().ravel())
        vectors, _ = self.network.run(list(texts), progress)
        cosines = []
        for part in np.array_split(codes.reshape(-1, 3), 1 + len(pairs) // TEXTS_AT_ONCE):
            topic, first, second = vectors[part.T]
            cosines.append(np.vecdot(*(self._without_topic(one, topic) for one in (first, second))))
        return np.concatenate(cosines)

    def _without_topic(self, vectors: np.ndarray, topics: np.ndarray) -> np.ndarray:
        rest = vectors - self.topic_removal * np.vecdot(vectors, topics)[:, None] * topics
        return rest / np.linalg.norm(rest, axis=1, keepdims=True).clip(min=1e-12)


def _batches_of_equal_length(lengths: np.ndarray) -> list[np.ndarray]:
    batches = []
    for length in np.unique(lengths)[::-1]:
        rows = np.flatnonzero(lengths == length)
        batches += np.array_split(rows, min(len(rows), -(-len(rows) * length // TOKENS_A_BATCH)))
    return batches


def _cores() -> int:
    """As in PyTorch, OMP_NUM_THREADS is the limit. Snakemake sets it for each job."""
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(limit):
        return int(limit)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
