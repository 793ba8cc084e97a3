"""Cross-entropy over the stances."""

from collections.abc import Iterable

import torch

from argsift.stances import ARGUMENT, CON, NONE, PRO, STANCES

NOT_PRO = "not_pro"  # a text from the other side may deny a point, or pass it by
ACCEPTED = {ARGUMENT: [PRO, CON], NOT_PRO: [CON, NONE]}


def accepted_stances(labels: Iterable[str], device: torch.device) -> torch.Tensor:
    """Returns, for each label, which stances are right. Most labels accept only themselves."""
    return torch.tensor(
        [[stance in ACCEPTED.get(label, [label]) for stance in STANCES] for label in labels],
        device=device,
    )


def stance_loss(log_probabilities: torch.Tensor, accepted: torch.Tensor) -> torch.Tensor:
    return -log_probabilities.masked_fill(~accepted, -torch.inf).logsumexp(dim=1).mean()
