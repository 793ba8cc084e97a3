"""What a job cost: its CPU time, and where and at what precision its models ran."""

import sys
from collections.abc import Sequence
from typing import TypedDict

# A job of several parts is named after the first of these that any part used.
PRECISIONS = ["int8", "bf16", "fp32"]
DEVICES = ["cuda", "mps", "cpu"]


class Cost(TypedDict):
    cpu_seconds: float
    precision: str
    device: str


# The folds that this job kept from earlier ones, which may have run on other machines.
kept_folds: list[Cost] = []


def own_cost(cpu_seconds: float) -> Cost:
    """It looks at what is loaded, since importing PyTorch takes seconds."""
    precision, device = "fp32", "cpu"
    if hardware := sys.modules.get("argsift.models.networks.hardware"):
        device = hardware.best_device().type
        precision = "bf16" if hardware.has_bf16(hardware.best_device()) else "fp32"
    if "onnxruntime" in sys.modules:
        precision = "int8"
    return Cost(cpu_seconds=round(cpu_seconds, 1), precision=precision, device=device)


def total_cost(parts: Sequence[Cost]) -> Cost:
    return Cost(
        cpu_seconds=round(sum(part["cpu_seconds"] for part in parts), 1),
        precision=min((part["precision"] for part in parts), key=PRECISIONS.index),
        device=min((part["device"] for part in parts), key=DEVICES.index),
    )
