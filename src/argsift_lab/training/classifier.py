"""The one trainer of transformer classifiers, for stances and for the study's two classes."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch

from argsift.models.networks.checkpoint import Tokens, lengths
from argsift.models.networks.classifier import Classifier
from argsift.models.networks.hardware import round_frozen_weights
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.linear_head import fit_linear_head
from argsift_lab.training.loop import fit, sorted_batches
from argsift_lab.training.loss import stance_loss
from argsift_lab.training.recipe import Recipe, kept_layers


def train_classifier(
    model: Classifier,
    inputs: Sequence[Tokens],
    targets: torch.Tensor,
    recipe: Recipe,
    seed: int,
    frozen: FrozenStates,
) -> None:
    """`targets` has one row per input, which is true for each class that is right."""
    checkpoint = model.checkpoint
    if kept_layers(recipe):
        _add_linear_head(model, inputs, targets, frozen, will_be_tuned=recipe.epochs > 0)
    else:
        model.shortcut = frozen.reused_in(checkpoint, checkpoint.logits)

    def loss_of(batch: np.ndarray) -> torch.Tensor:
        return stance_loss(model.log_probabilities([inputs[row] for row in batch]), targets[batch])

    fit(checkpoint, sorted_batches(lengths(inputs), recipe.batch_size), loss_of, recipe, seed)


def _add_linear_head(
    model: Classifier,
    inputs: Sequence[Tokens],
    targets: torch.Tensor,
    frozen: FrozenStates,
    will_be_tuned: bool,
) -> None:
    checkpoint = model.checkpoint
    if will_be_tuned:
        model.shortcut = frozen.reused_in(checkpoint, checkpoint.segment_means)
        means = frozen.untuned_means(checkpoint, model.shortcut, inputs, "Encoding")
    else:
        round_frozen_weights(checkpoint.network.requires_grad_(False), checkpoint.device)
        model.shortcut = partial(frozen.untuned_means, checkpoint, checkpoint.segment_means)
        means = frozen.untuned_means(checkpoint, checkpoint.segment_means, inputs, "Encoding")

    def loss_of(logits: torch.Tensor) -> torch.Tensor:
        return stance_loss(model.log_softmax(logits), targets)

    model.linear_head = fit_linear_head(means.to(checkpoint.device), loss_of, len(model.outputs))
