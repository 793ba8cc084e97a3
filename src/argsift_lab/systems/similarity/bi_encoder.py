"""Similarity as the cosine of two sentence vectors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from argsift.models.networks.encoder import Encoder
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.loop import batches_within_topics, chunks, fit, open_for_training
from argsift_lab.training.recipe import SimilarityRecipe
from argsift_lab.training.state_cache import StateCache, States

FIRST_SLOPE = 8.0  # from cosine to logit when training starts


@dataclass
class BiEncoder(Encoder):
    _vectors: StateCache[str] = field(default_factory=StateCache)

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
        calibration = torch.nn.Parameter(torch.tensor([FIRST_SLOPE, 0.0], device=device))
        centre = None

        def loss_of(batch: np.ndarray) -> torch.Tensor:
            nonlocal centre
            cosines = model._cosines(pairs.iloc[batch], model.encode)
            # Encoders differ widely in their usual cosine, so the first batch sets the origin.
            centre = cosines.mean().item() if centre is None else centre
            logits = calibration[0] * (cosines - centre) + calibration[1]
            return binary_cross_entropy_with_logits(logits, targets[batch])

        batches = batches_within_topics(pairs, recipe.batch_size)
        fit(model.checkpoint, batches, loss_of, recipe, seed, [calibration])
        return model

    @torch.inference_mode()
    def score(self, pairs: pd.DataFrame, progress: str | None = None) -> np.ndarray:
        """Each pair's cosine. A text is encoded once, however many calls it comes up in."""

        def compute(texts: list[str]) -> Iterator[tuple[str, States]]:
            for text, vector in zip(texts, self.encode(texts, progress), strict=True):
                yield text, (vector,)

        def recall(texts: Sequence[str]) -> torch.Tensor:
            return torch.stack([vector for (vector,) in self._vectors.recall(texts, compute)])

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
            products = self.without_topic(first, topic) * self.without_topic(second, topic)
            cosines.append(products.sum(dim=1))
        return torch.cat(cosines)
