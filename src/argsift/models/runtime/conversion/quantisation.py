"""Matrix products in int8.

Each token has a scale of its own. ONNX Runtime's ready-made quantisation has one for the
batch, which makes a sentence's result depend on the others.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from torch import nn

from argsift.models.runtime.conversion.anatomy import array
from argsift.models.runtime.conversion.graph import Graph

GELU_FLOOR = -0.171
GELU_ZERO = 32  # few of the 256 levels are needed below zero


@dataclass
class Channels:
    """What each channel of a matrix's input was seen to hold."""

    lowest: Any = np.inf
    highest: Any = -np.inf
    total: Any = 0.0
    tokens: int = 0

    def record(self, rows: np.ndarray) -> None:
        self.lowest = np.minimum(self.lowest, rows.min(axis=0))
        self.highest = np.maximum(self.highest, rows.max(axis=0))
        self.total += rows.sum(axis=0)
        self.tokens += len(rows)


@dataclass
class Products:
    typical_inputs: Mapping[nn.Module, Channels]

    def __call__(
        self, add: Graph, rows: str, linears: Sequence[nn.Linear], *, after_gelu: bool = False
    ) -> list[str]:
        """Apply each of `linears` to the same `rows`."""
        typical = self.typical_inputs[linears[0]]
        weights = [array(linear.weight).T for linear in linears]
        mean = typical.total / typical.tokens
        # Most of GELU's outputs are near zero, and should round to just that.
        centre = mean * (not after_gelu)
        magnitudes = np.maximum(typical.highest - centre, centre - typical.lowest)
        smoothing = _smoothing_factors(magnitudes, np.hstack(weights))
        rows = add("Mul", rows if after_gelu else add("Sub", rows, centre), 1 / smoothing)

        zero = np.uint8(GELU_ZERO if after_gelu else 128)
        peak = add("ReduceMax", rows if after_gelu else add("Abs", rows), [1])
        least = -GELU_FLOOR / GELU_ZERO if after_gelu else 1e-9
        token_scales = add("Max", add("Div", peak, 255.0 - zero), least)
        flat = add("Reshape", token_scales, [-1])
        levels = add("QuantizeLinear", rows, flat, add("Expand", zero, add("Shape", flat)), axis=0)

        outputs = []
        for linear, weight in zip(linears, weights, strict=True):
            integers, scales = int8_columns(weight * smoothing[:, None])
            # The bias restores the centre, and the mean of what rounding the weights loses.
            bias = array(linear.bias) + mean @ weight
            bias -= ((mean - centre) / smoothing) @ (integers * scales)
            product = add("MatMulIntegerToFloat", levels, integers, 1.0, scales, zero)
            outputs.append(add("Add", add("Mul", product, token_scales), bias))
        return outputs


def int8_columns(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Integers, and a scale for each column.

    Without VNNI, x86 adds the products of two neighbouring rows in 16 bits. That cannot
    overflow while the two weights add up to 128 at most.
    """
    pairs = weight[:-1:2] + weight[1::2]
    scales = np.abs(np.vstack([weight, pairs])).max(axis=0).clip(min=1e-12) / 127
    return np.round(weight / scales).astype(np.int8), scales


def _smoothing_factors(magnitudes: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """What to divide each channel by, and multiply its weights by (SmoothQuant).

    A few outlier channels would otherwise set the scale, and leave few levels for the rest.
    """
    magnitudes = magnitudes.clip(min=np.median(magnitudes) + 1e-6)
    smoothing = np.sqrt(magnitudes / (np.linalg.norm(weight, axis=1) + 1e-6))
    return (smoothing / np.median(smoothing)).clip(1, 100)
