"""What the pipeline asks of a system."""

from abc import abstractmethod
from typing import Any, ClassVar, Literal, Protocol

import numpy as np
import pandas as pd

from argsift.settings import Settings


class System(Protocol):
    """One instance serves all the folds of a job, so it may keep what they share."""

    task: ClassVar[Literal["classification", "similarity"]]
    Recipe: ClassVar[type[Settings]] = Settings  # what its entry may have under `train`
    recipe: Any
    learns: bool = True  # if not, the train rows join the dev rows that tune its thresholds
    clustered: bool = True  # if not, it scores only the labelled pairs, and is judged on those

    def __init__(self, recipe: Any) -> None:
        self.recipe = recipe

    @abstractmethod
    def predict(self, training: pd.DataFrame, rows: pd.DataFrame, seed: int) -> np.ndarray:
        """Learn from `training` and predict `rows`, whose labels are withheld.

        Classification reads `topic`, `sentence` and `label`, and returns one row per sentence with
        the probabilities of pro, con and none. Similarity reads `topic`, `sentence_1`,
        `sentence_2` and `score`, and returns one score per pair, where 1 is the most similar.
        """

    def seeds(self, first: int) -> range:
        """The seeds that one job runs."""
        return range(first, first + 1)
