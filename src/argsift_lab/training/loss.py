"""Cross-entropy over the stances."""

from collections.abc import Iterable

import torch

from argsift.stances import ARGUMENT, NONE, STANCES


def accepted_stances(labels: Iterable[str], device: torch.device) -> torch.Tensor:
    """The label `argument` accepts either side."""
    return torch.tensor(
        [
            [label == stance or (label == ARGUMENT and stance != NONE) for stance in STANCES]
            for label in labels
        ],
        device=device,
    )


def stance_loss(log_probabilities: torch.Tensor, accepted: torch.Tensor) -> torch.Tensor:
    return -log_probabilities.masked_fill(~accepted, -torch.inf).logsumexp(dim=1).mean()
