"""Training a transformer to name a sentence's stance."""

from typing import Self

import pandas as pd
import torch

from argsift.models.networks.checkpoint import Tokens
from argsift.models.networks.classifier import Classifier
from argsift.stances import PROBABILITY_COLUMNS, STANCES
from argsift.tables import EXTRA
from argsift_lab.training.classifier import train_classifier
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.loop import open_for_training
from argsift_lab.training.loss import accepted_stances, distillation_loss
from argsift_lab.training.recipe import ClassifierRecipe, kept_layers


class StanceClassifier(Classifier):
    @classmethod
    def train(
        cls,
        rows: pd.DataFrame,
        recipe: ClassifierRecipe,
        seed: int,
        frozen: FrozenStates | None = None,
    ) -> Self:
        """Learn from `topic`, `sentence` and `label`. `argument` accepts either side."""
        if recipe.max_rows_a_label:
            rows = _at_most_per_label(rows, recipe.max_rows_a_label, seed)
        model, inputs = cls._untrained(rows, recipe, seed)
        accepted = accepted_stances(rows["label"], model.checkpoint.device)
        train_classifier(model, inputs, accepted, recipe, seed, frozen or FrozenStates(recipe))
        return model

    @classmethod
    def distil(cls, rows: pd.DataFrame, recipe: ClassifierRecipe, seed: int) -> Self:
        """Learn from `topic`, `sentence` and a teacher's `p_pro`, `p_con` and `p_none`."""
        model, inputs = cls._untrained(rows, recipe, seed)
        probabilities = rows[PROBABILITY_COLUMNS].to_numpy("float32")
        soft_labels = torch.tensor(probabilities, device=model.checkpoint.device)
        frozen = FrozenStates(recipe)
        train_classifier(model, inputs, soft_labels, recipe, seed, frozen, distillation_loss)
        return model

    @classmethod
    def _untrained(
        cls, rows: pd.DataFrame, recipe: ClassifierRecipe, seed: int
    ) -> tuple[Self, list[Tokens]]:
        checkpoint = open_for_training(recipe, seed, None if kept_layers(recipe) else len(STANCES))
        model = cls.of_stances(checkpoint, recipe.hypothesis, recipe.sentence_first)
        return model, model.tokenize(list(rows["topic"]), list(rows["sentence"]))


def _at_most_per_label(rows: pd.DataFrame, limit: int, seed: int) -> pd.DataFrame:
    rows = rows.sample(frac=1, random_state=seed, ignore_index=True)
    # Extra rows have a limit of their own.
    own = rows[rows["split"] != EXTRA] if "split" in rows else rows
    return rows.drop(own.index[own.groupby("label").cumcount() >= limit])
