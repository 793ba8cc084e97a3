"""The kind `untrained`: the cosine of tf-idf or encoder vectors, or random scores."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from argsift_lab.systems.core.pairs import sentences_of
from argsift_lab.systems.core.protocol import System
from argsift_lab.systems.untrained.options import RANDOM, TFIDF, Embedding


class UntrainedSimilarity(System):
    task = "similarity"
    Recipe = Embedding
    learns = False

    def predict(self, training: pd.DataFrame, rows: pd.DataFrame, seed: int) -> np.ndarray:
        if self.recipe.model == RANDOM:
            return np.random.default_rng([rows["fold"].iloc[0], seed]).random(len(rows))
        if self.recipe.model == TFIDF:
            from argsift_lab.systems.untrained.tfidf import tfidf_cosines

            counted = rows if self.recipe.vocabulary == "all" else rows[rows["role"] == "dev"]
            return tfidf_cosines(rows, sentences_of(counted))
        return self._encoder.score(rows, "Embedding")

    @cached_property
    def _encoder(self) -> Any:
        # Imported here, as is tf-idf, since every run loads this file to check params.yaml.
        from argsift.models.networks.checkpoint import Checkpoint
        from argsift_lab.systems.similarity.bi_encoder import BiEncoder

        checkpoint = Checkpoint(self.recipe.model, self.recipe.revision, self.recipe.max_tokens)
        return BiEncoder(checkpoint, self.recipe.topic_removal)
