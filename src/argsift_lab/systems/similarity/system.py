"""The kind `similarity`: a trained bi-encoder, cross-encoder or token matcher."""

import numpy as np
import pandas as pd

from argsift_lab.systems.core.protocol import System
from argsift_lab.training.recipe import SimilarityTraining


class TransformerSimilarity(System):
    task = "similarity"
    Recipe = SimilarityTraining

    def __init__(self, recipe: SimilarityTraining) -> None:
        # It loads PyTorch, and every run loads this file to check params.yaml.
        from argsift_lab.systems.similarity.scoring import PairScorer

        self.recipe = recipe
        self.clustered = recipe.clustered
        self._scorer = PairScorer(recipe)

    def predict(self, training: pd.DataFrame, rows: pd.DataFrame, seed: int) -> np.ndarray:
        return self._scorer.predict(training, rows, seed)

    def seeds(self, first: int) -> range:
        return self.recipe.seeds_from(first)
