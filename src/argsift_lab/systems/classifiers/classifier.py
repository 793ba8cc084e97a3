"""Training a transformer to name a sentence's stance."""

from typing import Self

import pandas as pd

from argsift.errors import InputError
from argsift.models.networks.classifier import Classifier
from argsift.models.networks.layers import skip_unread_tokens
from argsift.stances import STANCES
from argsift_lab.tables import EXTRA
from argsift_lab.training.classifier import train_classifier
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.loop import open_for_training
from argsift_lab.training.loss import accepted_stances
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
        """Learn from `topic`, `sentence` and `label`. `argument` accepts either side.

        With a column `round`, each round goes on from the last, at half its learning rate.
        """
        if recipe.max_rows_a_label:
            rows = _at_most_per_label(rows, recipe.max_rows_a_label, seed)
        checkpoint = open_for_training(recipe, seed, None if kept_layers(recipe) else len(STANCES))
        if not kept_layers(recipe):
            skip_unread_tokens(checkpoint.network)
        model = cls.of_stances(checkpoint, recipe.hypothesis, recipe.sentence_first)
        rounds = [part for _, part in rows.groupby("round")] if "round" in rows else [rows]
        if len(rounds) > 1 and kept_layers(recipe):
            raise InputError("A linear head is fitted once. Drop `layers`, or the mix's `then`.")
        frozen = frozen or FrozenStates(recipe)
        for number, part in enumerate(rounds):
            model.learn(part, recipe, seed, frozen, number)
        return model

    def learn(
        self,
        rows: pd.DataFrame,
        recipe: ClassifierRecipe,
        seed: int,
        frozen: FrozenStates,
        round_number: int,
    ) -> None:
        inputs = self.tokenize(list(rows["topic"]), list(rows["sentence"]))
        accepted = accepted_stances(rows["label"], self.checkpoint.device)
        recipe = recipe.model_copy(update={"learning_rate": recipe.learning_rate / 2**round_number})
        train_classifier(self, inputs, accepted, recipe, seed + round_number, frozen)


def _at_most_per_label(rows: pd.DataFrame, limit: int, seed: int) -> pd.DataFrame:
    rows = rows.sample(frac=1, random_state=seed, ignore_index=True)
    # Extra rows have a limit of their own.
    own = rows[rows["split"] != EXTRA] if "split" in rows else rows
    return rows.drop(own.index[own.groupby("label").cumcount() >= limit])
