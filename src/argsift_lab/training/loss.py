"""Cross-entropy over the stances, against labels or a teacher's probabilities."""

from collections.abc import Callable, Iterable

import torch

from argsift.stances import ARGUMENT, NONE, STANCES

Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]  # of log-probabilities and targets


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


def distillation_loss(log_probabilities: torch.Tensor, soft_labels: torch.Tensor) -> torch.Tensor:
    return -(soft_labels * log_probabilities).sum(dim=1).mean()
