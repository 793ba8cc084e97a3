"""A cross-encoder's scores in int8. Clustering needs every pair, which takes a CPU hours."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.special import expit

from argsift.models.runtime.conversion.convert import is_convertible, write_conversion
from argsift.models.runtime.conversion.transformer import Transformer
from argsift.models.runtime.int8 import Int8Network
from argsift_lab.systems.similarity.cross_encoder import CrossEncoder

CALIBRATING_PAIRS = 24
CHECKED_PAIRS = 100
TOLERANCE = 0.02  # of the mean difference from PyTorch's scores


def int8_scores(model: CrossEncoder, training: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
    """PyTorch scores them instead if the network cannot be converted faithfully."""
    checkpoint = model.checkpoint
    if not is_convertible(checkpoint):
        print(f"{checkpoint.name} cannot run in int8.", flush=True)
        return model.score(pairs, "Scoring in PyTorch")

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "int8.npz"
        inputs = model.both_orders(_sample(training, CALIBRATING_PAIRS))
        write_conversion(path, checkpoint, inputs, Transformer.logits)
        network, checked = Int8Network(path), _sample(pairs, CHECKED_PAIRS)
        scores = _scores(network, checked, checkpoint.max_tokens)
        difference = np.abs(scores - model.score(checked)).mean()
        print(f"Int8 moves {len(checked)} scores by {difference:.4f} on average.", flush=True)
        if difference <= TOLERANCE:
            return _scores(network, pairs, checkpoint.max_tokens, "Scoring in int8")
    return model.score(pairs, "Scoring in PyTorch")


def _scores(
    network: Int8Network, pairs: pd.DataFrame, max_tokens: int, progress: str | None = None
) -> np.ndarray:
    first, second = list(pairs["sentence_1"]), list(pairs["sentence_2"])
    both_orders = list(zip(first + second, second + first, strict=True))
    logits, _ = network.run(both_orders, max_tokens, progress)
    return expit(logits).reshape(2, -1).mean(axis=0)


def _sample(pairs: pd.DataFrame, count: int) -> pd.DataFrame:
    return pairs.sample(min(count, len(pairs)), random_state=0)
