"""Frozen layers give a text the same states in every epoch and fold, so they need run only once."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from argsift.models.networks.checkpoint import (
    Checkpoint,
    Forward,
    Tokens,
    batches_of_similar_length,
    lengths,
)
from argsift.models.networks.hardware import mixed_precision, round_frozen_weights
from argsift.models.networks.layers import layer_stack
from argsift_lab.training.recipe import Recipe
from argsift_lab.training.state_cache import StateCache, States, subfolder

TokenIds = tuple[int, ...]


class FrozenStates:
    """Serves models that all start from `recipe`'s checkpoint. Any recipes can share `folder`."""

    def __init__(self, recipe: Recipe, folder: Path | None = None) -> None:
        # Dropout would make even frozen layers answer differently each time.
        self._trained = None if recipe.dropout else recipe.top_layers
        self._folder = folder
        self._caches: dict[str, StateCache[TokenIds]] = {}

    def reused_in(self, checkpoint: Checkpoint, forward: Forward) -> Forward:
        """Stands in for `forward`, a method of `checkpoint`."""
        stack = layer_stack(checkpoint.network)
        if stack is None or not self._trained or self._trained >= len(stack.layer):
            return forward
        round_frozen_weights(checkpoint.network, checkpoint.device)
        encoder = next(part for part in checkpoint.network.modules() if stack in part.children())
        every = stack.layer
        lower, upper = every[: -self._trained], every[-self._trained :]
        cache = self._cache(checkpoint, f"states of layer {len(lower)}")

        def lower_states(batch: Sequence[Tokens]) -> torch.Tensor:
            by_key = dict(zip(_keys(batch), batch, strict=True))

            def compute(keys: list[TokenIds]) -> Iterator[tuple[TokenIds, States]]:
                stack.layer = lower
                inputs = checkpoint.padded([by_key[key] for key in keys])
                with torch.inference_mode(), mixed_precision(checkpoint.device):
                    padded = encoder(**inputs).last_hidden_state.cpu()
                for key, states in zip(keys, padded, strict=True):
                    yield key, (states[: len(key)].clone(),)

            recalled = cache.recall(_keys(batch), compute)
            return pad_sequence([states for (states,) in recalled], batch_first=True)

        def run_upper(batch: Sequence[Tokens]) -> torch.Tensor:
            try:
                states = lower_states(batch).to(checkpoint.device)
                stack.layer = upper
                with encoder.embeddings.register_forward_hook(lambda *_: states):
                    return forward(batch)
            finally:
                stack.layer = every

        return run_upper

    @torch.no_grad()
    def untuned_means(
        self,
        checkpoint: Checkpoint,
        segment_means: Forward,
        inputs: Sequence[Tokens],
        progress: str | None = None,
    ) -> torch.Tensor:
        """What `segment_means` gives for `inputs`. The checkpoint must not have been tuned yet."""
        by_key = dict(zip(_keys(inputs), inputs, strict=True))

        def compute(keys: list[TokenIds]) -> Iterator[tuple[TokenIds, States]]:
            batches = list(batches_of_similar_length(lengths([by_key[key] for key in keys])))
            for batch in tqdm(batches, desc=progress, disable=not progress, mininterval=1):
                means = segment_means([by_key[keys[row]] for row in batch]).cpu()
                for row, mean in zip(batch, means, strict=True):
                    yield keys[row], (mean.clone(),)

        depth = checkpoint.network.config.num_hidden_layers
        recalled = self._cache(checkpoint, f"means of layer {depth}").recall(_keys(inputs), compute)
        return torch.stack([mean for (mean,) in recalled])

    def _cache(self, checkpoint: Checkpoint, kind: str) -> StateCache[TokenIds]:
        if kind not in self._caches:
            self._caches[kind] = StateCache(subfolder(self._folder, checkpoint, __file__, kind))
        return self._caches[kind]


def _keys(batch: Sequence[Tokens]) -> list[TokenIds]:
    return [tuple(tokens["input_ids"]) for tokens in batch]
