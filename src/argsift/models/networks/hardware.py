"""Where models run, and at what precision."""

from functools import cache

import torch


@cache
def best_device() -> torch.device:
    if torch.cuda.is_available() and _has_kernels("cuda"):
        return torch.device("cuda")
    if torch.backends.mps.is_available() and _has_kernels("mps"):
        return torch.device("mps")
    return torch.device("cpu")


def _has_kernels(device: str) -> bool:
    """PyTorch also lists a GPU that is too old or too new for its build."""
    try:
        ones = torch.ones(2, 2, device=device)
        return (ones @ ones).sum().item() == 8
    except RuntimeError:
        return False


def has_bf16(device: torch.device) -> bool:
    """Native support only: emulated bf16 is many times slower than fp32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def mixed_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=has_bf16(device))


def round_frozen_weights(network: torch.nn.Module, device: torch.device) -> None:
    """Does once what `mixed_precision` would do to them in every batch."""
    if has_bf16(device):
        for module in network.modules():
            if isinstance(module, torch.nn.Linear) and not module.weight.requires_grad:
                module.to(torch.bfloat16)
