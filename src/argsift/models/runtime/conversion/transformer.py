"""A transformer as an ONNX graph, for batches of texts that are all of one length.

With no padding there is no mask, and nothing that one text's result could take from another.
States are held as one row per token.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import nn

from argsift.models.networks.classifier import LinearHead
from argsift.models.runtime.conversion.anatomy import (
    HEAD_ACTIVATIONS,
    Layer,
    array,
    distance_tables,
    head,
    layers,
    position_bias,
)
from argsift.models.runtime.conversion.graph import Graph
from argsift.models.runtime.conversion.quantisation import Products

END = 2**62  # of a slice


class Transformer:
    def __init__(self, network: Any, longest_input: int, products: Products, add: Graph) -> None:
        self._network, self._longest_input, self._products = network, longest_input, products
        self._family, self._width = network.config.model_type, network.config.hidden_size
        self._heads = network.config.num_attention_heads
        self._add = add
        self._embedded = add.input("embedded", ["texts", "tokens", self._width])
        self._texts = add("Shape", self._embedded, end=1)
        self._length = add("Shape", self._embedded, start=1, end=2)

    def logits(self) -> bytes:
        return self._add.serialised(self._logits(), self._network.config.num_labels)

    def probabilities(self, outputs: Sequence[int]) -> bytes:
        """Of the head's `outputs`, in that order."""
        return self._softmax(self._logits(), outputs)

    def linear_head_probabilities(self, head: LinearHead, outputs: Sequence[int]) -> bytes:
        """The input `segments` gives each token's weight in the mean of either text."""
        add, states = self._add, self._by_text(self._states(first_only=False), self._width)
        means = add("MatMul", add.input("segments", ["texts", 2, "tokens"]), states)
        means = add("Reshape", means, [-1, 2 * self._width])
        standardised = add("Div", add("Sub", means, array(head.centre)), array(head.scale))
        logits = add("Gemm", standardised, array(head.weights), array(head.bias))
        return self._softmax(logits, outputs)

    def unit_means(self) -> bytes:
        """The mean of each text's last states, at unit length."""
        add, states = self._add, self._by_text(self._states(first_only=False), self._width)
        means = add("ReduceMean", states, [1], keepdims=0)
        return add.serialised(add("LpNormalization", means), self._width)

    def _logits(self) -> str:
        first, second = head(self._network)
        hidden = self._dense(self._states(first_only=True), first)
        return self._dense(self._add(HEAD_ACTIVATIONS[self._family], hidden), second)

    def _softmax(self, logits: str, outputs: Sequence[int]) -> bytes:
        add = self._add
        return add.serialised(add("Softmax", add("Gather", logits, outputs, axis=1)), len(outputs))

    def _states(self, first_only: bool) -> str:
        stack = layers(self._network)
        states = self._norm(
            self._by_token(self._embedded), self._network.base_model.embeddings.LayerNorm
        )
        for layer in stack:
            states = self._layer(states, layer, first_only and layer is stack[-1])
        return states

    def _layer(self, states: str, layer: Layer, first_only: bool) -> str:
        add, products = self._add, self._products
        value, key, query = products(add, states, [layer.value, layer.key, layer.query])
        if first_only:
            query, states = self._first_token(query), self._first_token(states)
        scores = self._scores(self._by_head(query), self._by_head(key), layer)
        attended = add("MatMul", add("Softmax", scores), self._by_head(value))
        attended = self._by_token(add("Transpose", attended, perm=[1, 2, 0, 3]))
        (update,) = products(add, attended, [layer.attention_output])
        states = self._norm(add("Add", update, states), layer.attention_norm)
        (inner,) = products(add, states, [layer.feed_forward_in])
        (update,) = products(add, add("FastGelu", inner), [layer.feed_forward_out], after_gelu=True)
        return self._norm(add("Add", update, states), layer.norm)

    def _scores(self, query: str, key: str, layer: Layer) -> str:
        """Heads × texts × queries × keys."""
        add, is_deberta = self._add, self._family == "deberta-v2"
        scale = ((3 if is_deberta else 1) * self._width / self._heads) ** -0.5
        scores = add("FusedMatMul", query, key, transB=1, alpha=scale)
        queries = add("Shape", query, start=2, end=3)
        if is_deberta:
            keys_at, queries_at = distance_tables(self._network, layer, self._longest_input)
            scores = add("Add", scores, self._by_distance(query, scale * keys_at, self._length))
            backwards = self._by_distance(key, scale * queries_at, queries)
            return add("Add", scores, add("Transpose", backwards, perm=[0, 1, 3, 2]))
        if self._family == "mpnet":
            bias = position_bias(self._network, self._longest_input)
            corner = add("Concat", queries, self._length, axis=0)
            return add("Add", scores, add("Slice", bias, [0, 0], corner, [2, 3]))
        return scores

    def _by_distance(self, tokens: str, table: np.ndarray, columns: str) -> str:
        """At row i and column j, token i times the table's entry for the distance j - i."""
        add, middle = self._add, [self._longest_input]
        table = table.reshape(len(table), self._heads, -1).transpose(1, 2, 0)
        within = add("Sub", middle, self._length), add("Add", middle, self._length)
        rows = add("Reshape", tokens, [self._heads, -1, self._width // self._heads])
        products = add("MatMul", rows, add("Slice", table, *within, [2]))
        # Read back in rows that are one shorter, each row is shifted by one more place.
        flat = add("Reshape", products, add("Concat", [self._heads], self._texts, [-1], axis=0))
        shape = add("Concat", add("Shape", tokens, end=3), [-1], axis=0)
        shifted = add("Reshape", add("Slice", flat, self._length, [END], [2]), shape)
        return add("Slice", shifted, [0], columns, [3])

    def _first_token(self, rows: str) -> str:
        return self._add("Slice", rows, [0], [END], [0], self._length)

    def _by_head(self, rows: str) -> str:
        split = self._by_text(rows, self._heads, self._width // self._heads)
        return self._add("Transpose", split, perm=[2, 0, 1, 3])

    def _by_text(self, rows: str, *widths: int) -> str:
        return self._add("Reshape", rows, self._add("Concat", self._texts, [-1, *widths], axis=0))

    def _by_token(self, states: str) -> str:
        return self._add("Reshape", states, [-1, self._width])

    def _norm(self, states: str, norm: nn.LayerNorm) -> str:
        weights = array(norm.weight), array(norm.bias)
        return self._add("LayerNormalization", states, *weights, epsilon=norm.eps)

    def _dense(self, states: str, linear: nn.Linear) -> str:
        return self._add("Gemm", states, array(linear.weight), array(linear.bias), transB=1)
