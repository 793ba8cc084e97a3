"""Pairs scored by the cosine of their sentences' vectors, or by an SVR on them."""

import numpy as np
import pandas as pd

from argsift_lab.systems.core.protocol import System
from argsift_lab.systems.vectors.options import Method
from argsift_lab.systems.vectors.svr import Features, Vectors, cosines, svr_scores


class VectorSystem(System):
    task = "similarity"

    def __init__(self, method: Method, vectors: Vectors, further: Features | None = None) -> None:
        self.recipe = method
        self.learns = method != "cosine"
        self._vectors, self._further = vectors, further

    def predict(self, training: pd.DataFrame, rows: pd.DataFrame, seed: int) -> np.ndarray:
        if self.learns:
            return svr_scores(training, rows, self._vectors, self._further)
        return cosines(rows, self._vectors)
