"""Similarity from a transformer that reads both sentences, with a sigmoid on its first token."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from argsift.models.networks.checkpoint import Checkpoint, Tokens, by_length, lengths
from argsift.models.networks.layers import skip_unread_tokens
from argsift_lab.training.loop import fit, open_for_training, sorted_batches
from argsift_lab.training.recipe import SimilarityRecipe


@dataclass
class CrossEncoder:
    checkpoint: Checkpoint

    @classmethod
    def train(cls, pairs: pd.DataFrame, recipe: SimilarityRecipe, seed: int) -> Self:
        model = cls(open_for_training(recipe, seed, outputs=1))
        skip_unread_tokens(model.checkpoint.network)
        inputs = model.both_orders(pairs)
        scores = np.tile(pairs["score"].to_numpy(np.float32), 2)
        targets = torch.tensor(scores, device=model.checkpoint.device)

        def loss_of(batch: np.ndarray) -> torch.Tensor:
            logits = model.checkpoint.logits([inputs[row] for row in batch])
            return binary_cross_entropy_with_logits(logits[:, 0], targets[batch])

        batches = sorted_batches(lengths(inputs), recipe.batch_size)
        fit(model.checkpoint, batches, loss_of, recipe, seed)
        return model

    @torch.inference_mode()
    def score(self, pairs: pd.DataFrame, progress: str | None = None) -> np.ndarray:
        """The mean over both orders, since clustering needs a symmetric score."""
        logits = by_length(self.checkpoint.logits, self.both_orders(pairs), progress)
        return logits.sigmoid().reshape(2, -1).mean(dim=0).cpu().numpy()

    def both_orders(self, pairs: pd.DataFrame) -> list[Tokens]:
        first, second = list(pairs["sentence_1"]), list(pairs["sentence_2"])
        return self.checkpoint.tokenize(first + second, second + first)
