"""From a base model and its adapter to the arrays that `Int8Network` runs.

`calibration.txt` is model-written. It shows which channels are loud, and trains nothing.
"""

import timeit
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from argsift.models.networks.checkpoint import Checkpoint, Tokens, by_length
from argsift.models.networks.hardware import has_bf16
from argsift.models.runtime.anatomy import array, embedding_tables, is_supported, layers
from argsift.models.runtime.int8 import Int8Network, Parts
from argsift.models.runtime.quantisation import Products
from argsift.models.runtime.transformer import Transformer
from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.systems.similarity.bi_encoder import BiEncoder
from argsift_lab.training.recipe import ClassifierRecipe, SimilarityRecipe

SENTENCES = Path(__file__).with_name("calibration.txt").read_text(encoding="utf-8").splitlines()
TOPICS = ["We should support wind farms.", "We should ban zoos.", "Remote work is a good thing."]
MOST_WEIGHTS = 1.5e9  # an ONNX graph holds 2 GB
CLEAR_WIN = 1.25  # PyTorch also has seconds of loading to make up


@torch.no_grad()
def convert(folder: Path, recipe: ClassifierRecipe | SimilarityRecipe) -> Parts:
    """Empty for a network of a kind that only PyTorch can run."""
    if isinstance(recipe, SimilarityRecipe):
        checkpoint = BiEncoder.from_adapter(folder, recipe).checkpoint
        return _parts(checkpoint, [SENTENCES], checkpoint.mean_states, Transformer.unit_means)
    classifier = StanceClassifier.from_adapter(folder, recipe)
    topics = [TOPICS[n % len(TOPICS)] for n in range(len(SENTENCES))]
    segments, nli = classifier._segments(topics, SENTENCES), classifier._nli_outputs()
    checkpoint = classifier.checkpoint
    parts = _parts(
        checkpoint, segments, checkpoint.logits, lambda graph: graph.probabilities(nli or [0, 1, 2])
    )
    return parts and parts | {"sentence_first": np.array(bool(nli))}


def _parts(
    checkpoint: Checkpoint,
    segments: Sequence[Sequence[str]],
    forward: Callable[[Sequence[Tokens]], torch.Tensor],
    finish: Callable[[Transformer], bytes],
) -> Parts:
    network, max_tokens = checkpoint.network, checkpoint.max_tokens
    if not (
        is_supported(network.config)
        and hasattr(checkpoint.tokenizer, "backend_tokenizer")
        and network.num_parameters() < MOST_WEIGHTS
    ):
        return {}
    checkpoint.device = torch.device("cpu")
    network.cpu()
    inputs = checkpoint.tokenize(*segments)
    tokenizer = Tokenizer.from_str(checkpoint.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens, direction=checkpoint.tokenizer.truncation_side)
    tables = embedding_tables(network, max_tokens)
    graph = finish(Transformer(network, max_tokens, Products(_typical_inputs(network, inputs))))
    parts: Parts = {
        "graph": np.frombuffer(graph, np.uint8),
        "tokenizer": np.frombuffer(tokenizer.to_str().encode(), np.uint8),
        "words": tables["words"].astype(np.float16),
        "types": tables["types"][: None if "token_type_ids" in inputs[0] else 1],
        "positions": tables["positions"],
        "bf16_wins": np.array(False),
    }
    if has_bf16(checkpoint.device):
        int8 = Int8Network(parts)
        texts: Any = segments[0] if len(segments) == 1 else list(zip(*segments, strict=True))
        in_bf16 = _seconds(lambda: by_length(forward, inputs * 4))
        parts["bf16_wins"] = np.array(CLEAR_WIN * in_bf16 < _seconds(lambda: int8.run(texts * 4)))
    return parts


def _typical_inputs(network: Any, inputs: Sequence[Tokens]) -> dict[torch.nn.Module, np.ndarray]:
    seen = defaultdict(list)

    def record(linear: torch.nn.Module, arguments: tuple[torch.Tensor]) -> None:
        seen[linear].append(array(arguments[0][0]))

    with ExitStack() as hooks:
        for layer in layers(network):
            # The query has the same input, but DeBERTa also sends its positions through that.
            for linear in (layer.value, layer.attention_output, layer.widen, layer.narrow):
                hooks.enter_context(linear.register_forward_pre_hook(record))
        for tokens in inputs:
            network(**{name: torch.tensor([values]) for name, values in tokens.items()})
    return {linear: np.concatenate(rows) for linear, rows in seen.items()}


def _seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=2))
