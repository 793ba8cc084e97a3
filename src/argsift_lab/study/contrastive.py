"""WRAP's idea for any encoder: draw sentences of one class together, and push the classes apart."""

from pathlib import Path

import numpy as np
import pandas as pd
import torch

from argsift.models.networks.checkpoint import lengths
from argsift_lab.study.options import ContrastiveRecipe
from argsift_lab.training.loop import fit, open_for_training, sorted_batches


def contrastive_loss(vectors: torch.Tensor, classes: torch.Tensor, margin: float) -> torch.Tensor:
    """Over all pairs: the squared cosine distance within a class, or its shortfall across two."""
    distances = 1 - vectors @ vectors.T
    errors = torch.where(classes[:, None] == classes, distances, (margin - distances).relu())
    return errors.square().sum() / max(len(vectors) * (len(vectors) - 1), 1)


def pretrain(rows: pd.DataFrame, recipe: ContrastiveRecipe, folder: Path) -> None:
    """Writes a model folder that any recipe can name as its `model`."""
    checkpoint = open_for_training(recipe, recipe.seed)
    inputs = checkpoint.tokenize(list(rows["sentence"]))
    classes = torch.tensor(rows["argument"].to_numpy(), device=checkpoint.device)

    def loss_of(batch: np.ndarray) -> torch.Tensor:
        vectors = checkpoint.mean_states([inputs[row] for row in batch])
        return contrastive_loss(vectors, classes[batch], recipe.margin)

    fit(
        checkpoint, sorted_batches(lengths(inputs), recipe.batch_size), loss_of, recipe, recipe.seed
    )
    network = checkpoint.network.merge_and_unload() if recipe.adapter_rank else checkpoint.network
    network.save_pretrained(folder)
    checkpoint.tokenizer.save_pretrained(folder)
