"""A linear head on a model's lower layers, which reads the sentence's mean state and the topic's.

The top layers of a tuned checkpoint keep little but its own task, so a new one is learned better
without them. The head is fitted first and then held still, so that even a short run of tuning
starts from a working classifier.
"""

from collections.abc import Callable, Sequence

import torch

from argsift.models.networks.checkpoint import Checkpoint, Tokens, by_length
from argsift.models.networks.hardware import round_frozen_weights
from argsift_lab.training.frozen import Forward, FrozenStates

PENALTY = 0.25  # on the weights of standardised states, beside the mean loss


def probed(
    checkpoint: Checkpoint,
    frozen: FrozenStates,
    inputs: Sequence[Tokens],
    loss_of: Callable[[torch.Tensor], torch.Tensor],
    outputs: int,
    *,
    will_be_tuned: bool,
) -> Forward:
    """From a batch to logits. `loss_of` takes the logits of all `inputs`."""
    means: Forward = checkpoint.segment_means
    if will_be_tuned:
        means = frozen.reused_in(checkpoint, means)
    else:
        round_frozen_weights(checkpoint.network.requires_grad_(False), checkpoint.device)

    @torch.no_grad()
    def untuned(batch: Sequence[Tokens]) -> torch.Tensor:
        keys = [tuple(tokens["input_ids"]) for tokens in batch]
        known = frozen.untuned_means
        if new := {key: row for key, row in zip(keys, batch, strict=True) if key not in known}:
            progress = "Encoding" if batch is inputs else None
            known.update(
                zip(new, by_length(means, list(new.values()), progress).cpu(), strict=True)
            )
        return torch.stack([known[key] for key in keys])

    head = _fit_head(untuned(inputs).to(checkpoint.device), loss_of, outputs)
    encode = means if will_be_tuned else untuned
    return lambda batch: head(encode(batch).to(checkpoint.device))


def _fit_head(
    states: torch.Tensor, loss_of: Callable[[torch.Tensor], torch.Tensor], outputs: int
) -> Callable[[torch.Tensor], torch.Tensor]:
    centre, scale = states.mean(dim=0), states.std(dim=0, correction=0) + 1e-6
    standardised = (states - centre) / scale
    weights = states.new_zeros(len(centre), outputs, requires_grad=True)
    bias = states.new_zeros(outputs, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights, bias], max_iter=100, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimizer.zero_grad()
        loss = loss_of(standardised @ weights + bias) + PENALTY / 2 * weights.square().sum()
        loss.backward()
        return loss

    optimizer.step(step)
    return lambda means: (means - centre) / scale @ weights.detach() + bias.detach()
