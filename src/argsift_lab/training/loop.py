"""Seeded fine-tuning with AdamW, linear warm-up and linear decay."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
import pandas as pd
import torch
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from argsift.models.networks.checkpoint import Checkpoint
from argsift.models.networks.hardware import has_bf16
from argsift_lab.training.recipe import Recipe, Schedule, kept_layers

Batches = Callable[[np.random.Generator], list[np.ndarray]]
BATCHES_PER_POOL = 50
LAYER_NUMBER = re.compile(r"\blayers?\.(\d+)\.")
HEADS = ("classifier", "pre_classifier", "pooler", "head")


class Trainable(Protocol):
    network: Any
    device: torch.device


def open_for_training(recipe: Recipe, seed: int, outputs: int | None = None) -> Checkpoint:
    """The recipe's model, with only the parts that it trains left unfrozen."""
    torch.manual_seed(seed)
    checkpoint = Checkpoint(
        recipe.model,
        recipe.revision,
        recipe.max_tokens,
        outputs=outputs,
        layers=kept_layers(recipe),
    )
    network = checkpoint.network
    if checkpoint.device.type == "cpu" and has_bf16(checkpoint.device) and not recipe.dropout:
        # PyTorch would fuse the attention, and that kernel's backward pass is slow in bf16.
        network.set_attn_implementation("eager")
    lowest = network.config.num_hidden_layers - recipe.top_layers if recipe.top_layers else 0

    def in_trained_layer(name: str) -> bool:
        found = LAYER_NUMBER.search(name)
        return found is not None and int(found[1]) >= lowest

    heads = [name for name, _ in network.named_children() if outputs and name in HEADS]
    if recipe.adapter_rank:
        from peft import LoraConfig, get_peft_model

        adapter = LoraConfig(
            r=recipe.adapter_rank,
            lora_alpha=2 * recipe.adapter_rank,
            target_modules=[
                name
                for name, module in network.named_modules()
                if isinstance(module, torch.nn.Linear) and in_trained_layer(name)
            ],
            modules_to_save=heads,
        )
        checkpoint.network = get_peft_model(network, adapter)
    elif recipe.top_layers:
        for name, parameter in network.named_parameters():
            parameter.requires_grad = in_trained_layer(name) or name.split(".")[0] in heads
    return checkpoint


def sorted_batches(lengths: np.ndarray, batch_size: int) -> Batches:
    """Shuffled batches, each of similar lengths, since padding is most of a CPU's waste."""

    def draw(random: np.random.Generator) -> list[np.ndarray]:
        batches = []
        for pool in chunks(random.permutation(len(lengths)), batch_size * BATCHES_PER_POOL):
            batches += chunks(pool[np.argsort(lengths[pool], kind="stable")], batch_size)
        return batches

    return draw


def batches_within_topics(pairs: pd.DataFrame, batch_size: int) -> Batches:
    """Shuffled batches, each of one topic, or of one `block` if the table has that column."""
    groups = pairs.groupby("block" if "block" in pairs else "topic").indices.values()

    def draw(random: np.random.Generator) -> list[np.ndarray]:
        shuffled = (random.permutation(rows) for rows in groups)
        return [batch for rows in shuffled for batch in chunks(rows, batch_size)]

    return draw


def chunks(rows: np.ndarray, size: int) -> list[np.ndarray]:
    return np.array_split(rows, math.ceil(len(rows) / size))


def fit(
    model: Trainable,
    batches: Batches,
    loss_of: Callable[[np.ndarray], torch.Tensor],
    recipe: Schedule,
    seed: int,
    loss_parameters: Sequence[torch.nn.Parameter] = (),
) -> None:
    """Minimise `loss_of` a batch of row numbers, drawing the batches anew each epoch."""
    if not recipe.epochs:
        return
    random = np.random.default_rng(seed)
    steps = []
    for _ in range(recipe.epochs):
        epoch = batches(random)
        steps += [epoch[index] for index in random.permutation(len(epoch))]

    weights = [weight for weight in model.network.parameters() if weight.requires_grad]
    groups: list[dict[str, Any]] = [
        {"params": [weight for weight in weights if weight.ndim > 1], "weight_decay": 0.01},
        {"params": [weight for weight in weights if weight.ndim <= 1]},
        # A scale and a bias must move by whole units in a few dozen steps.
        {"params": list(loss_parameters), "lr": 0.05},
    ]
    fused = model.device.type != "mps"
    optimizer = torch.optim.AdamW(groups, lr=recipe.learning_rate, weight_decay=0, fused=fused)
    schedule = get_linear_schedule_with_warmup(
        optimizer, int(recipe.warmup * len(steps)), len(steps)
    )
    precision = "bf16" if has_bf16(model.device) else "fp32"
    title = f"Training ({model.device.type}, {precision}, threads: {torch.get_num_threads()})"
    model.network.train(recipe.dropout)
    with tqdm(steps, desc=title, unit="batch", mininterval=5) as progress:
        for batch in progress:
            loss = loss_of(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
    model.network.eval()
