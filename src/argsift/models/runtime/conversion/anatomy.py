"""The parts that BERT and its relatives share, under one set of names."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

# The activation between the two matrices of each family's classification head.
HEAD_ACTIVATIONS = {
    "bert": "Tanh",
    "deberta-v2": "FastGelu",
    "distilbert": "Relu",
    "mpnet": "Tanh",
    "roberta": "Tanh",
    "xlm-roberta": "Tanh",
}
# Settings that the ONNX graph takes for granted, where a family has them.
ASSUMED = {
    "activation": "gelu",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "position_embedding_type": "absolute",
    "is_decoder": False,
    "conv_kernel_size": 0,
}


class Layer(NamedTuple):
    query: nn.Linear
    key: nn.Linear
    value: nn.Linear
    attention_output: nn.Linear
    attention_norm: nn.LayerNorm
    feed_forward_in: nn.Linear
    feed_forward_out: nn.Linear
    norm: nn.LayerNorm


def is_supported(config: Any) -> bool:
    if config.model_type == "deberta-v2" and not (
        getattr(config, "share_att_key", False)
        and config.relative_attention
        and set(config.pos_att_type or ()) == {"c2p", "p2c"}
        and getattr(config, "embedding_size", config.hidden_size) == config.hidden_size
    ):
        return False
    return config.model_type in HEAD_ACTIVATIONS and all(
        getattr(config, name, value) == value for name, value in ASSUMED.items()
    )


def layers(network: Any) -> list[Layer]:
    stack = next(module for module in network.modules() if isinstance(module, nn.ModuleList))
    return [Layer(*_parts(layer)) for layer in stack]


def head(network: Any) -> list[nn.Linear]:
    in_layers = {part for layer in layers(network) for part in layer}
    return [
        part for part in _parts(network) if isinstance(part, nn.Linear) and part not in in_layers
    ]


def embedding_tables(network: Any, longest_input: int) -> dict[str, np.ndarray]:
    """A token's input is the sum of its rows in `words`, `types` and `positions`."""
    embeddings = network.base_model.embeddings
    nothing = np.zeros((1, network.config.hidden_size), np.float32)
    tables = {"words": array(embeddings.word_embeddings.weight), "types": nothing}
    tables["positions"] = nothing.repeat(longest_input, axis=0)
    if (types := getattr(embeddings, "token_type_embeddings", None)) is not None:
        tables["types"] = array(types.weight)
    if (positions := embeddings.position_embeddings) is not None:
        first = 0 if positions.padding_idx is None else positions.padding_idx + 1
        tables["positions"] = array(positions.weight)[first : first + longest_input]
    return tables


def distance_tables(network: Any, layer: Layer, reach: int) -> list[np.ndarray]:
    """DeBERTa's keys and queries for the distances from -reach to reach - 1."""
    encoder = network.base_model.encoder
    embedded = encoder.get_rel_embedding()
    buckets = encoder.get_rel_pos(torch.zeros(2 * reach + 1, 1))[0, reach, :-1]
    rows = [(len(embedded) // 2 + sign * buckets).clamp(0, len(embedded) - 1) for sign in (1, -1)]
    return [array(layer.key(embedded[rows[0]])), array(layer.query(embedded[rows[1]]))]


def position_bias(network: Any, longest_input: int) -> np.ndarray:
    """What MPNet adds to the attention scores: heads × 1 × query × key."""
    bias = network.base_model.encoder.compute_position_bias(torch.zeros(1, longest_input, 1))
    return array(bias.transpose(0, 1))


def array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def _parts(module: nn.Module) -> list[Any]:
    return [part for part in module.modules() if isinstance(part, nn.Linear | nn.LayerNorm)]
