"""A linear head on a model's lower layers, which reads the sentence's mean state and the topic's.

The top layers of a tuned checkpoint keep little but its own task, so a new one is learned better
without them. The head is fitted first and then held still, so that even a short run of tuning
starts from a working classifier.
"""

from collections.abc import Callable

import torch

from argsift.models.networks.classifier import LinearHead

PENALTY = 0.25  # on the weights of standardised states, beside the mean loss


def fit_linear_head(
    means: torch.Tensor, loss_of: Callable[[torch.Tensor], torch.Tensor], outputs: int
) -> LinearHead:
    """`loss_of` takes the logits of all rows of `means`."""
    centre, scale = means.mean(dim=0), means.std(dim=0, correction=0) + 1e-6
    standardised = (means - centre) / scale
    weights = means.new_zeros(len(centre), outputs, requires_grad=True)
    bias = means.new_zeros(outputs, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights, bias], max_iter=100, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimizer.zero_grad()
        loss = loss_of(standardised @ weights + bias) + PENALTY / 2 * weights.square().sum()
        loss.backward()
        return loss

    optimizer.step(step)
    return LinearHead(centre, scale, weights.detach(), bias.detach())
