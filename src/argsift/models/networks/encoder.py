"""A transformer that turns a sentence into a vector."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import normalize

from argsift.models.loading.checks import check_topic_length
from argsift.models.networks.checkpoint import Checkpoint, Forward, by_length
from argsift.models.networks.topic_removal import without_topic


@dataclass
class Encoder:
    checkpoint: Checkpoint
    topic_removal: float = 0.0  # the share of a sentence's likeness to its topic that is taken out
    # A quicker way to the same outputs of the network, which training may provide.
    shortcut: Forward | None = None

    @torch.inference_mode()
    def vectors(
        self, topic: str, sentences: Sequence[str], progress: str | None = None
    ) -> np.ndarray:
        """Unit vectors, whose dot products are the similarities."""
        checkpoint, longest = self.checkpoint, self.checkpoint.longest_input
        special_tokens = checkpoint.tokenizer.num_special_tokens_to_add()
        check_topic_length(checkpoint.count_tokens(topic), longest - special_tokens)
        inputs = checkpoint.tokenize([topic], max_tokens=longest) + checkpoint.tokenize(sentences)
        vectors = by_length(self.shortcut or checkpoint.mean_states, inputs, progress)
        return self.without_topic(vectors[1:], vectors[:1]).cpu().numpy()

    def encode(self, texts: Sequence[str], progress: str | None = None) -> torch.Tensor:
        forward = self.shortcut or self.checkpoint.mean_states
        return by_length(forward, self.checkpoint.tokenize(texts), progress)

    def without_topic(self, vectors: torch.Tensor, topics: torch.Tensor) -> torch.Tensor:
        return normalize(without_topic(vectors, topics, self.topic_removal), dim=1)
