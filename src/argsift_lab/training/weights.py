"""Saving what training changed, as one part of a model folder."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file

from argsift.models.networks.checkpoint import Checkpoint
from argsift.models.networks.classifier import LinearHead
from argsift.models.networks.files import ADAPTER, ADAPTER_CONFIG, LINEAR_HEAD, TUNED


def save_weights(checkpoint: Checkpoint, folder: Path, head: LinearHead | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in (ADAPTER, ADAPTER_CONFIG, LINEAR_HEAD, TUNED):
        (folder / name).unlink(missing_ok=True)
    network, has_adapter = checkpoint.network, hasattr(checkpoint.network, "peft_config")
    if has_adapter:
        _save_adapter(network, checkpoint.name, folder)
        network = network.get_base_model()
    # A new weight is random, so it must be kept even if it was not trained.
    tuned = {
        name: weight
        for name, weight in network.named_parameters()
        if name in checkpoint.new_weights or (weight.requires_grad and not has_adapter)
    }
    if tuned:
        _save(tuned, folder / TUNED)
    if head is not None:
        _save(head._asdict(), folder / LINEAR_HEAD)


def _save_adapter(network: Any, base_model: str, folder: Path) -> None:
    config = network.peft_config["default"]
    config.base_model_name_or_path = base_model  # not its place in this machine's cache
    # A set would be written in an order that changes from run to run.
    config.target_modules = sorted(config.target_modules)
    network.save_pretrained(folder, save_embedding_layers=False)
    (folder / "README.md").unlink(missing_ok=True)


def _save(tensors: dict[str, torch.Tensor], path: Path) -> None:
    plain = {name: tensor.detach().float().cpu().contiguous() for name, tensor in tensors.items()}
    save_file(plain, path)
