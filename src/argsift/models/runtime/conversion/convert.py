"""From a model folder's part to the files that `Int8Network` runs.

`calibration.txt` is model-written. It shows which channels are outliers, and trains nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from argsift.models.manifest import Part
from argsift.models.networks.checkpoint import Checkpoint, Tokens
from argsift.models.networks.classifier import Classifier
from argsift.models.runtime.conversion.anatomy import array, embedding_tables, is_supported, layers
from argsift.models.runtime.conversion.graph import Graph
from argsift.models.runtime.conversion.quantisation import Channels, Products
from argsift.models.runtime.conversion.transformer import Transformer
from argsift.models.runtime.int8 import weights_beside
from argsift.models.runtime.pytorch import CPU, load
from argsift.storage.files import replacing

SENTENCES = Path(__file__).with_name("calibration.txt").read_text(encoding="utf-8").splitlines()
TOPICS = ["We should support wind farms.", "We should ban zoos.", "Remote work is a good thing."]


def convert(folder: Path, part: Part, path: Path) -> None:
    """Writes the conversion, which is empty for a kind of network that only PyTorch can run."""
    model = load(folder, part, CPU, to_convert=True)
    checkpoint = model.checkpoint
    if not is_convertible(checkpoint):
        _save(path, {})
    elif isinstance(model, Classifier):
        topics = [TOPICS[n % len(TOPICS)] for n in range(len(SENTENCES))]
        settings: dict[str, Any] = {"sentence_first": model.sentence_first}
        output = partial(Transformer.probabilities, outputs=model.outputs)
        if head := model.linear_head:
            settings["separator"] = checkpoint.tokenizer.sep_token_id or -1
            output = partial(
                Transformer.linear_head_probabilities, head=head, outputs=model.outputs
            )
        write_conversion(path, checkpoint, model.tokenize(topics, SENTENCES), output, **settings)
    else:
        write_conversion(path, checkpoint, checkpoint.tokenize(SENTENCES), Transformer.unit_means)


@torch.no_grad()
def write_conversion(
    path: Path,
    checkpoint: Checkpoint,
    inputs: Sequence[Tokens],
    output: Callable[[Transformer], bytes],
    **settings: Any,
) -> None:
    """Converts a network that is in memory. `inputs` calibrate it, and `output` ends its graph."""
    network, weights_path = checkpoint.network, weights_beside(path)
    products = Products(_typical_inputs(network, inputs))
    tables = embedding_tables(network, checkpoint.longest_input)
    with replacing(weights_path) as draft, draft.open("wb") as weights:
        for rows in np.array_split(tables["words"], 64):  # in pieces, to spare a whole copy
            weights.write(rows.astype(np.float16).tobytes())
        add = Graph(weights, weights_path.name)
        graph = output(Transformer(network, checkpoint.longest_input, products, add))
    arrays = {
        "graph": np.frombuffer(graph, np.uint8),
        "tokenizer": np.frombuffer(_tokenizer_json(checkpoint).encode(), np.uint8),
        "truncation_side": checkpoint.tokenizer.truncation_side,
        "word_count": len(tables["words"]),
        "types": tables["types"] if "token_type_ids" in inputs[0] else tables["types"][:1],
        "positions": tables["positions"],
    }
    _save(path, arrays | settings)


def _save(path: Path, arrays: dict[str, Any]) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def is_convertible(checkpoint: Checkpoint) -> bool:
    return is_supported(checkpoint.network.config) and hasattr(
        checkpoint.tokenizer, "backend_tokenizer"
    )


def _tokenizer_json(checkpoint: Checkpoint) -> str:
    """Transformers sets the padding and the truncation anew for each of its own calls."""
    tokenizer = checkpoint.tokenizer.backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer.to_str()


def _typical_inputs(network: Any, inputs: Sequence[Tokens]) -> dict[torch.nn.Module, Channels]:
    seen: dict[torch.nn.Module, Channels] = defaultdict(Channels)

    def record(linear: torch.nn.Module, arguments: tuple[torch.Tensor]) -> None:
        seen[linear].record(array(arguments[0][0]))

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
    return dict(seen)
