"""The kind `classifiers`: a transformer, fine-tuned or under a linear head.

PyTorch is imported only where it is used, since every run loads this file to check params.yaml.
"""

import numpy as np
import pandas as pd

from argsift_lab.systems.core.protocol import System
from argsift_lab.systems.core.resuming import states_folder
from argsift_lab.training.recipe import ClassifierTraining


class TransformerClassifier(System):
    task = "classification"
    Recipe = ClassifierTraining

    def __init__(self, recipe: ClassifierTraining) -> None:
        from argsift_lab.training.frozen import FrozenStates

        self.recipe = recipe
        self._frozen = FrozenStates(recipe, states_folder())

    def predict(self, training: pd.DataFrame, rows: pd.DataFrame, seed: int) -> np.ndarray:
        from argsift_lab.systems.classifiers.classifier import StanceClassifier

        model = StanceClassifier.train(training, self.recipe, seed, self._frozen)
        return model.probabilities(list(rows["topic"]), list(rows["sentence"]))

    def seeds(self, first: int) -> range:
        return self.recipe.seeds_from(first)
