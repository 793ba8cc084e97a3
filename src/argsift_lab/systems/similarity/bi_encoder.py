"""Similarity as the cosine of two sentence vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, normalize

from argsift.models.networks.checkpoint import Checkpoint, by_length
from argsift_lab.training.frozen import Forward, FrozenStates
from argsift_lab.training.loop import batches_within_topics, chunks, fit, open_for_training
from argsift_lab.training.recipe import SimilarityRecipe

SHARPNESS = 8.0  # the slope from cosine to logit when training starts


@dataclass
class BiEncoder:
    checkpoint: Checkpoint
    # The share of a sentence's likeness to its topic that is taken out: all arguments on a
    # topic have that in common, so it says nothing about their point.
    topic_removal: float = 0.0
    _forward: Forward | None = None
    _known: dict[str, torch.Tensor] = field(default_factory=dict)

    @classmethod
    def train(
        cls,
        pairs: pd.DataFrame,
        recipe: SimilarityRecipe,
        seed: int,
        frozen: FrozenStates | None = None,
    ) -> Self:
        """Learn each pair's `score`, by cross-entropy on the scaled cosine.

        A batch stays within a topic (or a `block`, if the table has that column), where
        pairs share sentences, and each is encoded once for all its pairs.
        """
        pairs = pairs.reset_index(drop=True)
        checkpoint = open_for_training(recipe, seed)
        forward = (frozen or FrozenStates(recipe)).reused_in(checkpoint, checkpoint.mean_states)
        model, device = cls(checkpoint, recipe.topic_removal, forward), checkpoint.device
        targets = torch.tensor(pairs["score"].to_numpy(np.float32), device=device)
        calibration = torch.nn.Parameter(torch.tensor([SHARPNESS, 0.0], device=device))
        centre = None

        def loss_of(batch: np.ndarray) -> torch.Tensor:
            nonlocal centre
            cosines = model._cosines(pairs.iloc[batch], model._encode)
            # Encoders differ widely in their usual cosine, so the first batch sets the origin.
            centre = cosines.mean().item() if centre is None else centre
            logits = calibration[0] * (cosines - centre) + calibration[1]
            return binary_cross_entropy_with_logits(logits, targets[batch])

        batches = batches_within_topics(pairs, recipe.batch_size)
        fit(model.checkpoint, batches, loss_of, recipe, seed, [calibration])
        return model

    @classmethod
    def from_adapter(cls, folder: Path, recipe: SimilarityRecipe) -> Self:
        checkpoint = Checkpoint(recipe.model, recipe.revision, recipe.max_tokens)
        checkpoint.merge_adapter(folder)
        return cls(checkpoint, recipe.topic_removal)

    @torch.inference_mode()
    def vectors(
        self, topic: str, sentences: Sequence[str], progress: str | None = None
    ) -> np.ndarray:
        """Unit vectors, whose dot products are the similarities."""
        vectors = self._encode([topic, *sentences], progress)
        return self._without_topic(vectors[1:], vectors[:1]).cpu().numpy()

    @torch.inference_mode()
    def score(self, pairs: pd.DataFrame, progress: str | None = None) -> np.ndarray:
        """Each pair's cosine. A text is encoded once, however many calls it comes up in."""

        def recall(texts: Sequence[str]) -> torch.Tensor:
            if new := [text for text in texts if text not in self._known]:
                self._known.update(zip(new, self._encode(new, progress), strict=True))
            return torch.stack([self._known[text] for text in texts])

        return self._cosines(pairs, recall).cpu().numpy()

    def _cosines(
        self, pairs: pd.DataFrame, encode: Callable[[Sequence[str]], torch.Tensor]
    ) -> torch.Tensor:
        codes, texts = pd.factorize(pairs[["topic", "sentence_1", "sentence_2"]].to_numpy().ravel())
        vectors = encode(list(texts))
        cosines = []
        for part in chunks(codes.reshape(-1, 3), 10_000):
            # Unlike plain indexing, index_select sums its gradients in a fixed order.
            columns = torch.as_tensor(part.T, device=vectors.device)
            topic, first, second = (vectors.index_select(0, column) for column in columns)
            products = self._without_topic(first, topic) * self._without_topic(second, topic)
            cosines.append(products.sum(dim=1))
        return torch.cat(cosines)

    def _encode(self, texts: Sequence[str], progress: str | None = None) -> torch.Tensor:
        forward = self._forward or self.checkpoint.mean_states
        return by_length(forward, self.checkpoint.tokenize(texts), progress)

    def _without_topic(self, vectors: torch.Tensor, topics: torch.Tensor) -> torch.Tensor:
        likeness = (vectors * topics).sum(dim=1, keepdim=True)
        return normalize(vectors - self.topic_removal * likeness * topics, dim=1)
