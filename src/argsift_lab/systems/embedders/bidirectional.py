"""Reading padded texts from their ends, so that padding never reaches a word's state."""

import torch


def reversed_within(batch: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
    """Each row's first `length` steps in reverse, with its padding still last."""
    steps = torch.arange(batch.size(1), device=batch.device)
    order = torch.where(is_word(batch, lengths), lengths[:, None] - 1 - steps, steps)
    return batch.gather(1, order[..., None].expand_as(batch))


def is_word(batch: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
    return torch.arange(batch.size(1), device=batch.device) < lengths[:, None]
