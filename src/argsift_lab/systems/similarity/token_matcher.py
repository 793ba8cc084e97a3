"""Similarity as how well each word of one sentence is matched in the other.

A sentence's vector blurs the few words that carry its point. Here every token finds its closest
counterpart, as in BERTScore, and training learns which tokens count. The encoder is not tuned.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from argsift_lab.systems.similarity.token_states import Sentences, TokenStates
from argsift_lab.training.loop import batches_within_topics, chunks, fit
from argsift_lab.training.recipe import SimilarityTraining

PAIRS_PER_BATCH = 16
CHARACTERS_PER_BAND = 40
# What the match of tokens, the cosine and the shared likeness to the topic weigh at first.
FIRST_WEIGHTS = (8.0, 2.0, 0.0)
WEIGHT_UNIT = 6.0  # lets those few weights move as fast as they must


class Matching(nn.Module):
    def __init__(self, layers: int, width: int) -> None:
        super().__init__()
        self.importance = nn.Parameter(torch.zeros(layers, width, 1))
        self.weights = nn.Parameter(torch.tensor(FIRST_WEIGHTS * layers) / layers / WEIGHT_UNIT)
        self.bias = nn.Parameter(torch.zeros(1))

    def forward(self, first: Sentences, second: Sentences) -> torch.Tensor:
        cosines = first.tokens @ second.tokens.transpose(2, 3)
        match = self._mean_best_cosine(first, second, cosines) + self._mean_best_cosine(
            second, first, cosines.mT
        )
        evidence = [
            match / 2,
            (first.vectors * second.vectors).sum(dim=-1),
            first.likeness * second.likeness,
        ]
        return WEIGHT_UNIT * (torch.stack(evidence, dim=-1).flatten(1) @ self.weights + self.bias)

    def _mean_best_cosine(
        self, own: Sentences, other: Sentences, cosines: torch.Tensor
    ) -> torch.Tensor:
        """The mean, by importance, of each of `own`'s tokens' best cosine."""
        best = cosines.masked_fill(~other.present.unsqueeze(2), -1).amax(dim=-1)
        importance = (own.tokens @ self.importance).squeeze(-1)
        return (importance.masked_fill(~own.present, -torch.inf).softmax(dim=-1) * best).sum(dim=-1)


@dataclass
class TokenMatcher:
    states: TokenStates
    network: Matching
    device = torch.device("cpu")  # the encoder alone is worth a GPU

    @classmethod
    def train(
        cls, pairs: pd.DataFrame, recipe: SimilarityTraining, seed: int, states: TokenStates
    ) -> Self:
        pairs = pairs.reset_index(drop=True)
        states.read(pairs, "Encoding")
        width = states.checkpoint.network.config.hidden_size
        model = cls(states, Matching(len(states.layers), width))
        targets = torch.tensor(pairs["score"].to_numpy(np.float32))
        # Encoders differ widely in their usual cosine.
        sample = pairs.sample(min(len(pairs), 200), random_state=seed)
        model.network.bias.data -= model._logits(sample).detach().mean() / WEIGHT_UNIT

        def loss_of(batch: np.ndarray) -> torch.Tensor:
            logits = model._logits(pairs.iloc[batch])
            return binary_cross_entropy_with_logits(logits, targets[batch])

        fit(model, batches_within_topics(pairs, recipe.batch_size), loss_of, recipe, seed)
        return model

    @torch.no_grad()
    def score(self, pairs: pd.DataFrame, progress: str | None = None) -> np.ndarray:
        self.states.read(pairs, progress)
        return self._logits(pairs).sigmoid().numpy()

    def _logits(self, pairs: pd.DataFrame) -> torch.Tensor:
        topics, *sides = pairs[["topic", "sentence_1", "sentence_2"]].to_numpy().T
        # Pairs of like lengths need little padding.
        first, second = (np.array([len(text) for text in side]) for side in sides)
        order = np.lexsort([second, first // CHARACTERS_PER_BAND])
        logits = [
            self.network(*(self.states.of(topics[rows], side[rows]) for side in sides))
            for rows in chunks(order, PAIRS_PER_BATCH)
        ]
        return torch.cat(logits)[order.argsort()]
