"""One way to call every kind of embedder."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from argsift.models.networks.checkpoint import Checkpoint
from argsift_lab.systems.embedders.elmo import ElmoNetwork
from argsift_lab.systems.embedders.infersent import BOUNDARIES, InferSentNetwork
from argsift_lab.systems.embedders.options import Elmo, Embedder, InferSent, Static
from argsift_lab.systems.embedders.static import static_vectors
from argsift_lab.systems.embedders.words import words_of

TEXTS_PER_BATCH = 32


def token_vectors(
    embedder: Embedder, folder: Path, texts: Sequence[str]
) -> Iterator[tuple[str, np.ndarray]]:
    """Each distinct text with its vectors, one row per token, from the shortest text up."""
    texts = sorted(set(texts), key=lambda text: (len(text), text))
    words = [words_of(text) or ["."] for text in texts]
    if isinstance(embedder, Static):
        vectors = iter(static_vectors(folder / embedder.vectors, words))
    elif isinstance(embedder, Elmo):
        elmo = ElmoNetwork(folder / embedder.options, folder / embedder.weights)
        vectors = _in_batches(elmo.vectors, words)
    elif isinstance(embedder, InferSent):
        network = InferSentNetwork(folder / embedder.weights)
        start, end = BOUNDARIES[embedder.version]
        inputs = static_vectors(folder / embedder.vectors, [[start, *text, end] for text in words])
        vectors = _in_batches(network.states, inputs)
    else:
        checkpoint = Checkpoint(embedder.model, embedder.revision, embedder.max_tokens)
        vectors = _in_batches(checkpoint.token_states, checkpoint.tokenize(texts))
    return zip(texts, vectors, strict=True)


def sentence_vectors(
    embedder: Embedder, folder: Path, texts: Sequence[str]
) -> dict[str, np.ndarray]:
    """InferSent takes the maximum over tokens; the others take the mean."""
    pool = np.max if isinstance(embedder, InferSent) else np.mean
    return {text: pool(tokens, axis=0) for text, tokens in token_vectors(embedder, folder, texts)}


def _in_batches(
    forward: Callable[[list[Any]], list[np.ndarray]], inputs: Sequence[Any]
) -> Iterator[np.ndarray]:
    remaining = iter(tqdm(inputs, desc="Embedding", mininterval=5))
    while batch := list(islice(remaining, TEXTS_PER_BATCH)):
        yield from forward(batch)
