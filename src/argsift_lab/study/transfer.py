"""The models that a run trains, and the sentences that each learns from and is scored on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from argsift_lab.study.manipulations import MANIPULATIONS
from argsift_lab.study.options import Grid
from argsift_lab.tables import EXTRA

# `corpus` is the source under `pairwise`, and the one held out under `leave_one_out`.
# `setting` is what a dev split chooses: a learning rate, or a tree's depth.
TASK = ["protocol", "manipulation", "seed", "corpus", "setting"]
PREDICTIONS = pa.schema(
    dict.fromkeys(["protocol", "manipulation", "corpus", "target", "role"], pa.string())
    | dict.fromkeys(["seed", "row"], pa.int64())
    | {"setting": pa.float64(), "argument": pa.bool_(), "p_argument": pa.float32()},
    metadata={"shape": "study predictions", "format": "1"},
)
# From training rows, sentences, a setting and a seed, to the probability that each is an argument.
Learner = Callable[[pd.DataFrame, list[str], float, int], np.ndarray]


@dataclass(frozen=True)
class Transfer:
    draws: pd.DataFrame
    grid: Grid
    settings: Sequence[float]
    learner: Learner
    pretrained_on: Sequence[str] = ()  # never targets

    def tasks(self) -> pd.DataFrame:
        """A row for each model to train."""
        grid, corpora = self.grid, self.draws["corpus"][self.draws["role"] != EXTRA].unique()
        every = product(grid.protocols, grid.manipulations, grid.seeds, corpora, self.settings)
        tasks = pd.DataFrame(list(every), columns=TASK)
        return tasks[(tasks["protocol"] == "pairwise") | ~tasks["corpus"].isin(self.pretrained_on)]

    def predict(self, task: dict[str, Any]) -> pd.DataFrame:
        rows = self.draws[self.draws["seed"] == task["seed"]]
        rows = rows.assign(sentence=rows["sentence"].map(MANIPULATIONS[task["manipulation"]]))
        named = rows["corpus"] == task["corpus"]
        pairwise = task["protocol"] == "pairwise"
        sources = named if pairwise else ~named
        targets = (named | pairwise) & ~rows["corpus"].isin(self.pretrained_on)
        # With one setting there is nothing to choose, and dev rows would double the cost.
        choosing = (rows["role"] == "dev") & (sources | targets) & (len(self.settings) > 1)
        scored = rows[choosing | ((rows["role"] == "test") & targets)]
        train = rows[((rows["role"] == "train") & sources) | (rows["role"] == EXTRA)]
        probabilities = self.learner(train, list(scored["sentence"]), task["setting"], task["seed"])
        predictions = scored.assign(target=scored["corpus"], p_argument=probabilities).assign(
            **task
        )
        return predictions[PREDICTIONS.names]
