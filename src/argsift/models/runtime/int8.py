"""Running a converted network, with neither PyTorch nor Transformers loaded.

A conversion is two files. The `.npz` holds the graph, the tokenizer and the small tables. The
`.weights` holds the word table and then the graph's matrices. It is memory-mapped, so only the
words that occur are ever read.
"""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
import onnxruntime
from tokenizers import Encoding, Tokenizer
from tqdm import tqdm

from argsift.models.loading.checks import check_topic_length
from argsift.models.manifest import ClassifierPart, EncoderPart, Part
from argsift.models.networks.inputs import input_length, with_topic
from argsift.models.networks.topic_removal import without_topic
from argsift.stances import STANCES

Inputs = Sequence[str] | Sequence[tuple[str, str]]
TOKENS_PER_BATCH = 384  # larger batches are no faster
TEXTS_AT_ONCE = 4_096
MIN_TEXTS_FOR_A_BAR = 50  # naming the points makes many small calls
WEIGHTS_FOLDER = "session.model_external_initializers_file_folder_path"


class Int8Network:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            arrays = dict(np.load(file))
        options = onnxruntime.SessionOptions()
        # One batch per core keeps the cores busier than sharing out each product.
        options.intra_op_num_threads = 1
        # The graph is written as it should run; the fused layer norm is several times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.log_severity_level = 4  # Errors are raised as well.
        options.add_session_config_entry(WEIGHTS_FOLDER, str(path.parent.resolve()))
        self._session = onnxruntime.InferenceSession(
            arrays["graph"].tobytes(), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer, self._tokenizer_lock = _shared_tokenizer(arrays["tokenizer"].tobytes())
        self._truncation_side = str(arrays["truncation_side"])
        self._types, self._positions = arrays["types"], arrays["positions"]
        shape = int(arrays["word_count"]), self._types.shape[1]
        self._words = np.memmap(weights_beside(path), np.float16, "r", shape=shape)
        self._separator = arrays.get("separator")  # only under a linear head
        self.sentence_first = bool(arrays.get("sentence_first"))
        self.longest_input = len(self._positions)

    def count_tokens(self, text: str) -> int:
        with self._tokenizer_lock:
            self._tokenizer.no_truncation()
            return len(self._tokenizer.encode(text, add_special_tokens=False))

    def special_tokens(self, is_pair: bool) -> int:
        return self._tokenizer.num_special_tokens_to_add(is_pair)

    def run(
        self, inputs: Inputs, max_tokens: int, progress: str | None, cut: str = "longest_first"
    ) -> tuple[np.ndarray, np.ndarray]:
        """A row of outputs for each text or pair of texts, and which of them were cut."""
        width = self._session.get_outputs()[0].shape[1]
        outputs, was_cut = np.empty((len(inputs), width), np.float32), np.empty(len(inputs), bool)
        is_shown = bool(progress) and len(inputs) >= MIN_TEXTS_FOR_A_BAR
        bar = tqdm(total=len(inputs), desc=progress, disable=not is_shown, mininterval=1)
        pool = ThreadPoolExecutor(_cores())
        try:
            for start in range(0, len(inputs), TEXTS_AT_ONCE):
                texts = self._tokenize(inputs[start : start + TEXTS_AT_ONCE], max_tokens, cut)
                was_cut[start : start + len(texts)] = [bool(text.overflowing) for text in texts]
                batches = _batches_of_equal_length(np.array([len(text) for text in texts]))
                grouped = [[texts[row] for row in batch] for batch in batches]
                for batch, output in zip(batches, pool.map(self._forward, grouped), strict=True):
                    outputs[start + batch] = output
                    bar.update(len(batch))
        finally:
            pool.shutdown(cancel_futures=True)
            bar.close()
        return outputs, was_cut

    def _tokenize(self, inputs: Inputs, max_tokens: int, cut: str) -> list[Encoding]:
        with self._tokenizer_lock:
            self._tokenizer.enable_truncation(
                max_tokens, strategy=cut, direction=self._truncation_side
            )
            return self._tokenizer.encode_batch_fast(inputs)

    def _forward(self, texts: Sequence[Encoding]) -> np.ndarray:
        ids = np.array([text.ids for text in texts])
        embedded = self._types.take([text.type_ids for text in texts], axis=0, mode="clip")
        embedded += self._words[ids]
        embedded += self._positions[: ids.shape[1]]
        inputs = {"embedded": embedded}
        if self._separator is not None:
            inputs["segments"] = _segment_weights(ids == self._separator)
        return self._session.run(None, inputs)[0]


@dataclass
class Int8Classifier:
    network: Int8Network
    part: ClassifierPart

    def judge(
        self, pairs: Sequence[tuple[str, str]], progress: str | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Returns the probabilities for each topic and sentence, and which sentences were cut."""
        network, template = self.network, self.part.hypothesis
        if template is None:
            return network.run([sentence for _, sentence in pairs], self.part.max_tokens, progress)
        inputs = [(with_topic(template, topic), sentence) for topic, sentence in pairs]
        length_for = cache(self._input_length)
        lengths = np.array([length_for(hypothesis) for hypothesis, _ in inputs])
        if network.sentence_first:
            inputs = [(sentence, hypothesis) for hypothesis, sentence in inputs]
        strategy = "only_first" if network.sentence_first else "only_second"
        probabilities = np.empty((len(pairs), len(STANCES)), np.float32)
        cut = np.empty(len(pairs), bool)
        # Only a very long topic changes the length, so nearly all pairs share one run.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            alike = [inputs[row] for row in rows]
            probabilities[rows], cut[rows] = network.run(alike, int(length), progress, strategy)
        return probabilities, cut

    def _input_length(self, hypothesis: str) -> int:
        return input_length(
            self.network.count_tokens(hypothesis),
            self.network.special_tokens(is_pair=True),
            self.part.max_tokens,
            self.network.longest_input,
        )


@dataclass
class Int8Encoder:
    network: Int8Network
    part: EncoderPart

    def vectors(
        self, topic: str, sentences: Sequence[str], progress: str | None = None
    ) -> np.ndarray:
        network, longest = self.network, self.network.longest_input
        special_tokens = network.special_tokens(is_pair=False)
        check_topic_length(network.count_tokens(topic), longest - special_tokens)
        topic_vector, _ = network.run([topic], longest, None)
        vectors, _ = network.run(sentences, self.part.max_tokens, progress)
        rest = without_topic(vectors, topic_vector, self.part.topic_removal)
        return rest / np.linalg.norm(rest, axis=1, keepdims=True).clip(min=1e-12)


def load(path: Path, part: Part) -> Int8Classifier | Int8Encoder | None:
    """Opens a conversion. An empty one stands for a network that only PyTorch can run."""
    with path.open("rb") as file:
        if not np.load(file).files:
            return None
    if isinstance(part, ClassifierPart):
        return Int8Classifier(Int8Network(path), part)
    assert isinstance(part, EncoderPart)
    return Int8Encoder(Int8Network(path), part)


def weights_beside(path: Path) -> Path:
    return path.with_suffix(".weights")


@lru_cache(maxsize=3)
def _shared_tokenizer(description: bytes) -> tuple[Tokenizer, Lock]:
    """DeBERTa's takes 100 MB, whatever the network's size. The lock guards its truncation."""
    return Tokenizer.from_buffer(description), Lock()


def _segment_weights(is_separator: np.ndarray) -> np.ndarray:
    """Texts × 2 × tokens. The first of the two segments ends with the first separator."""
    is_second = is_separator.cumsum(axis=1) > is_separator
    masks = np.stack([~is_second, is_second], axis=1).astype(np.float32)
    return masks / masks.sum(axis=2, keepdims=True).clip(min=1)


def _batches_of_equal_length(lengths: np.ndarray) -> list[np.ndarray]:
    batches = []
    for length in np.unique(lengths)[::-1]:
        rows = np.flatnonzero(lengths == length)
        count = math.ceil(len(rows) * length / TOKENS_PER_BATCH)
        batches += np.array_split(rows, min(len(rows), count))
    return batches


def _cores() -> int:
    """As in PyTorch, OMP_NUM_THREADS is the limit. Snakemake sets it for each job."""
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(limit):
        return int(limit)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
