"""Frozen layers give a text the same states in every epoch and fold, so they need run only once."""

from collections import OrderedDict
from collections.abc import Callable, Sequence

import torch
from torch.nn.utils.rnn import pad_sequence

from argsift.models.networks.checkpoint import Checkpoint, Tokens
from argsift.models.networks.hardware import mixed_precision, round_frozen_weights
from argsift.models.networks.layers import layer_stack
from argsift_lab.training.recipe import Recipe

Forward = Callable[[Sequence[Tokens]], torch.Tensor]
MAX_BYTES = 2**31


class FrozenStates:
    """Serves models that all start from `recipe`'s checkpoint. The least recently used go first."""

    def __init__(self, recipe: Recipe) -> None:
        # Dropout would make even frozen layers answer differently each time.
        self._trained = None if recipe.dropout else recipe.top_layers
        self._states: OrderedDict[tuple[int, ...], torch.Tensor] = OrderedDict()
        self._bytes = 0
        self.untuned_means: dict[tuple[int, ...], torch.Tensor] = {}

    def reused_in(self, checkpoint: Checkpoint, forward: Forward) -> Forward:
        """Stands in for `forward`, a method of `checkpoint`."""
        stack = layer_stack(checkpoint.network)
        if stack is None or not self._trained or self._trained >= len(stack.layer):
            return forward
        round_frozen_weights(checkpoint.network, checkpoint.device)
        encoder = next(part for part in checkpoint.network.modules() if stack in part.children())
        every = stack.layer
        lower, upper = every[: -self._trained], every[-self._trained :]

        def run_lower(batch: Sequence[Tokens]) -> torch.Tensor:
            stack.layer = lower
            with torch.inference_mode(), mixed_precision(checkpoint.device):
                return encoder(**checkpoint.padded(batch)).last_hidden_state.cpu()

        def run_upper(batch: Sequence[Tokens]) -> torch.Tensor:
            try:
                states = self._recall(batch, run_lower).to(checkpoint.device)
                stack.layer = upper
                with encoder.embeddings.register_forward_hook(lambda *_: states):
                    return forward(batch)
            finally:
                stack.layer = every

        return run_upper

    def _recall(self, batch: Sequence[Tokens], compute: Forward) -> torch.Tensor:
        keys = [tuple(tokens["input_ids"]) for tokens in batch]
        if new := {k: row for k, row in zip(keys, batch, strict=True) if k not in self._states}:
            for key, states in zip(new, compute(list(new.values())), strict=True):
                self._states[key] = states[: len(key)].clone()
                self._bytes += self._states[key].nbytes
        for key in keys:
            self._states.move_to_end(key)
        padded = pad_sequence([self._states[key] for key in keys], batch_first=True)
        while self._bytes > MAX_BYTES:
            self._bytes -= self._states.popitem(last=False)[1].nbytes
        return padded
