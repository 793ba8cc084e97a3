"""From a model folder's part to the arrays that `Int8Network` runs.

`calibration.txt` is model-written. It shows which channels are outliers, and trains nothing.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from argsift.models.manifest import Part
from argsift.models.networks.checkpoint import Checkpoint, Tokens
from argsift.models.networks.classifier import Classifier
from argsift.models.runtime.conversion.anatomy import array, embedding_tables, is_supported, layers
from argsift.models.runtime.conversion.quantisation import Products
from argsift.models.runtime.conversion.transformer import Transformer
from argsift.models.runtime.pytorch import CPU, load

SENTENCES = Path(__file__).with_name("calibration.txt").read_text(encoding="utf-8").splitlines()
TOPICS = ["We should support wind farms.", "We should ban zoos.", "Remote work is a good thing."]
MOST_WEIGHTS = 1.5e9  # an ONNX graph holds 2 GB


@torch.no_grad()
def convert(folder: Path, part: Part) -> dict[str, np.ndarray]:
    """Empty for a network of a kind that only PyTorch can run."""
    model = load(folder, part, CPU)
    checkpoint = model.checkpoint
    if not _is_convertible(checkpoint):
        return {}
    if isinstance(model, Classifier):
        topics = [TOPICS[n % len(TOPICS)] for n in range(len(SENTENCES))]
        inputs = model.tokenize(topics, SENTENCES)
    else:
        inputs = checkpoint.tokenize(SENTENCES)
    transformer = _calibrated(checkpoint, inputs)

    arrays = {}
    if isinstance(model, Classifier):
        arrays["sentence_first"] = np.array(model.sentence_first)
        if model.linear_head is None:
            graph = transformer.probabilities(model.outputs)
        else:
            graph = transformer.linear_head_probabilities(model.linear_head, model.outputs)
            arrays["separator"] = np.array(checkpoint.tokenizer.sep_token_id or -1)
    else:
        graph = transformer.unit_means()
    return arrays | _network_arrays(checkpoint, graph, inputs)


@torch.no_grad()
def convert_logits(checkpoint: Checkpoint, inputs: Sequence[Tokens]) -> dict[str, np.ndarray]:
    """As `convert`, for a network with a head that is still in memory. `inputs` calibrate it."""
    if not _is_convertible(checkpoint):
        return {}
    return _network_arrays(checkpoint, _calibrated(checkpoint, inputs).logits(), inputs)


def _calibrated(checkpoint: Checkpoint, inputs: Sequence[Tokens]) -> Transformer:
    products = Products(_typical_inputs(checkpoint.network, inputs))
    return Transformer(checkpoint.network, checkpoint.longest_input, products)


def _network_arrays(
    checkpoint: Checkpoint, graph: bytes, inputs: Sequence[Tokens]
) -> dict[str, np.ndarray]:
    tables = embedding_tables(checkpoint.network, checkpoint.longest_input)
    return {
        "graph": np.frombuffer(graph, np.uint8),
        "tokenizer": np.frombuffer(_tokenizer_json(checkpoint).encode(), np.uint8),
        "truncation_side": np.array(checkpoint.tokenizer.truncation_side),
        "words": tables["words"].astype(np.float16),
        "types": tables["types"] if "token_type_ids" in inputs[0] else tables["types"][:1],
        "positions": tables["positions"],
    }


def _is_convertible(checkpoint: Checkpoint) -> bool:
    return (
        is_supported(checkpoint.network.config)
        and hasattr(checkpoint.tokenizer, "backend_tokenizer")
        and checkpoint.network.num_parameters() < MOST_WEIGHTS
    )


def _tokenizer_json(checkpoint: Checkpoint) -> str:
    tokenizer = Tokenizer.from_str(checkpoint.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer.to_str()


def _typical_inputs(network: Any, inputs: Sequence[Tokens]) -> dict[torch.nn.Module, np.ndarray]:
    seen = defaultdict(list)

    def record(linear: torch.nn.Module, arguments: tuple[torch.Tensor]) -> None:
        seen[linear].append(array(arguments[0][0]))

    with ExitStack() as hooks:
        for layer in layers(network):
            # The query has the same input, but DeBERTa also sends its positions through that.
            watched = (
                layer.value,
                layer.attention_output,
                layer.feed_forward_in,
                layer.feed_forward_out,
            )
            for linear in watched:
                hooks.enter_context(linear.register_forward_pre_hook(record))
        for tokens in inputs:
            network(**{name: torch.tensor([values]) for name, values in tokens.items()})
    return {linear: np.concatenate(rows) for linear, rows in seen.items()}
