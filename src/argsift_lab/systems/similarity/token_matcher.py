"""Similarity as how well each word of one sentence is matched in the other.

A sentence's vector blurs the few words that carry its point. Here every token finds its closest
counterpart, as in BERTScore, and training learns which tokens count. The encoder is not tuned.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, normalize
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from argsift.errors import InputError
from argsift.models.networks.checkpoint import Checkpoint
from argsift_lab.training.loop import batches_within_topics, chunks, fit
from argsift_lab.training.recipe import SimilarityTraining

PAIRS_A_BATCH = 16
CHARACTERS_A_BAND = 40
# What the match of tokens, the cosine and the shared likeness to the topic weigh at first.
FIRST_WEIGHTS = (8.0, 2.0, 0.0)
WEIGHT_UNIT = 6.0  # lets those few weights move as fast as they must


class Sentences(NamedTuple):
    """At each matched layer, with the topic's direction taken out."""

    tokens: torch.Tensor  # sentence, layer, token, width
    present: torch.Tensor  # sentence, 1, token: false for padding
    vectors: torch.Tensor  # sentence, layer, width
    likeness: torch.Tensor  # sentence, layer: the cosine with the topic


class TokenStates:
    """Encodes each text once, for all the matchers of a job."""

    def __init__(self, recipe: SimilarityTraining) -> None:
        self.checkpoint = Checkpoint(recipe.model, recipe.revision, recipe.max_tokens)
        depth = self.checkpoint.network.config.num_hidden_layers
        self.layers = recipe.match_layers or sorted({depth // 2, depth})
        if max(self.layers) > depth:
            raise InputError(f"`match_layers` has {max(self.layers)}; {recipe.model} has {depth}.")
        self._removal = recipe.topic_removal
        self._known: dict[tuple[str, str], tuple[torch.Tensor, ...]] = {}

    def read(self, pairs: pd.DataFrame, progress: str | None = None) -> None:
        for topic, rows in tqdm(pairs.groupby("topic"), desc=progress, disable=not progress):
            texts = pd.unique(rows[["sentence_1", "sentence_2"]].to_numpy().ravel())
            if new := [text for text in texts if (topic, text) not in self._known]:
                own, *states = self.checkpoint.layer_states([str(topic), *new], self.layers)
                direction = normalize(own.mean(dim=0), dim=-1)
                for text, tokens in zip(new, states, strict=True):
                    self._known[str(topic), text] = self._parts(tokens, direction)

    def of(self, topics: Sequence[str], texts: Sequence[str]) -> Sentences:
        known = [self._known[key] for key in zip(topics, texts, strict=True)]
        tokens, vectors, likeness = zip(*known, strict=True)
        padded = pad_sequence(list(tokens), batch_first=True).transpose(1, 2).contiguous().float()
        sizes = torch.tensor([len(text) for text in tokens])
        present = torch.arange(padded.size(2)) < sizes[:, None, None]
        return Sentences(padded, present, torch.stack(vectors), torch.stack(likeness))

    def _parts(self, tokens: torch.Tensor, topic: torch.Tensor) -> tuple[torch.Tensor, ...]:
        def without_topic(states: torch.Tensor) -> torch.Tensor:
            along = (states * topic).sum(dim=-1, keepdim=True)
            return normalize(states - self._removal * along * topic, dim=-1)

        vector = normalize(tokens.mean(dim=0), dim=-1)
        return without_topic(tokens).half(), without_topic(vector), (vector * topic).sum(dim=-1)


class Matching(nn.Module):
    def __init__(self, layers: int, width: int) -> None:
        super().__init__()
        self.importance = nn.Parameter(torch.zeros(layers, width, 1))
        self.weights = nn.Parameter(torch.tensor(FIRST_WEIGHTS * layers) / layers / WEIGHT_UNIT)
        self.bias = nn.Parameter(torch.zeros(1))

    def forward(self, first: Sentences, second: Sentences) -> torch.Tensor:
        cosines = first.tokens @ second.tokens.transpose(2, 3)
        match = self._found(first, second, cosines) + self._found(second, first, cosines.mT)
        evidence = [
            match / 2,
            (first.vectors * second.vectors).sum(dim=-1),
            first.likeness * second.likeness,
        ]
        return WEIGHT_UNIT * (torch.stack(evidence, dim=-1).flatten(1) @ self.weights + self.bias)

    def _found(self, own: Sentences, other: Sentences, cosines: torch.Tensor) -> torch.Tensor:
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
        order = np.lexsort([second, first // CHARACTERS_A_BAND])
        logits = [
            self.network(*(self.states.of(topics[rows], side[rows]) for side in sides))
            for rows in chunks(order, PAIRS_A_BATCH)
        ]
        return torch.cat(logits)[order.argsort()]
