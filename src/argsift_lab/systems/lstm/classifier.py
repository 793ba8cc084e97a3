"""A BiLSTM classifier over frozen token vectors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import torch
from torch.nn.utils.rnn import pad_sequence

from argsift.models.networks.hardware import best_device
from argsift_lab.systems.core.protocol import System
from argsift_lab.systems.embedders.store import TokenStore
from argsift_lab.systems.lstm.networks import NETWORKS
from argsift_lab.systems.lstm.options import LstmRecipe
from argsift_lab.tables import EXTRA
from argsift_lab.training.loop import chunks, fit, sorted_batches
from argsift_lab.training.loss import accepted_stances, stance_loss


class Example(NamedTuple):
    words: np.ndarray  # the sentence's token vectors
    topic: np.ndarray  # the mean of the topic's


@dataclass
class LstmClassifier:
    network: torch.nn.Module
    device: torch.device
    tokens: TokenStore

    @classmethod
    def train(cls, rows: pd.DataFrame, tokens: TokenStore, recipe: LstmRecipe, seed: int) -> Self:
        """Learn from `topic`, `sentence` and `label`. Rows whose `split` is extra are blended."""
        torch.manual_seed(seed)
        examples, device = _examples(rows, tokens), best_device()
        network = NETWORKS[recipe.architecture](len(examples[0].topic), recipe.hidden_size)
        model = cls(network.to(device), device, tokens)
        accepted = accepted_stances(rows["label"], device)
        lengths = np.array([len(example.words) for example in examples])
        is_weak = rows["split"].eq(EXTRA).to_numpy(bool)
        epochs = blended_epochs(is_weak, recipe.blend, np.random.default_rng(seed))

        def batches(random: np.random.Generator) -> list[np.ndarray]:
            drawn = next(epochs)
            places = sorted_batches(lengths[drawn], recipe.batch_size)(random)
            return [drawn[batch] for batch in places]

        def loss_of(batch: np.ndarray) -> torch.Tensor:
            scores = model._log_probabilities([examples[row] for row in batch])
            return stance_loss(scores, accepted[batch])

        fit(model, batches, loss_of, recipe, seed)
        return model

    @torch.inference_mode()
    def probabilities(self, rows: pd.DataFrame) -> np.ndarray:
        """One row per sentence, and a column for each of `STANCES`."""
        examples = _examples(rows, self.tokens)
        parts = [
            self._log_probabilities([examples[row] for row in batch])
            for batch in chunks(np.arange(len(rows)), 128)
        ]
        return torch.cat(parts).exp().cpu().numpy()

    def _log_probabilities(self, batch: list[Example]) -> torch.Tensor:
        words = [torch.from_numpy(example.words.astype(np.float32)) for example in batch]
        inputs = (
            pad_sequence(words, batch_first=True),
            torch.tensor(list(map(len, words))),
            torch.from_numpy(np.stack([example.topic for example in batch])),
        )
        return self.network(*(part.to(self.device) for part in inputs)).log_softmax(dim=1)


class LstmSystem(System):
    task = "classification"
    Recipe = LstmRecipe

    def __init__(self, recipe: LstmRecipe, tokens: TokenStore) -> None:
        self.recipe = recipe
        self._tokens = tokens

    def predict(self, training: pd.DataFrame, rows: pd.DataFrame, seed: int) -> np.ndarray:
        return LstmClassifier.train(training, self._tokens, self.recipe, seed).probabilities(rows)


def blended_epochs(
    is_weak: np.ndarray, blend: float, random: np.random.Generator
) -> Iterator[np.ndarray]:
    """The rows of each epoch: the weak ones alone, then the others and ever fewer weak ones."""
    weak, share = np.flatnonzero(is_weak), 1.0
    if len(weak):
        yield weak
    while True:
        share *= blend
        kept = random.choice(weak, round(share * len(weak)), replace=False)
        yield np.concatenate([np.flatnonzero(~is_weak), kept])


def _examples(rows: pd.DataFrame, tokens: TokenStore) -> list[Example]:
    topics = {topic: tokens[topic].mean(axis=0, dtype=np.float32) for topic in set(rows["topic"])}
    pairs = zip(rows["sentence"], rows["topic"], strict=True)
    return [Example(tokens[sentence], topics[topic]) for sentence, topic in pairs]
