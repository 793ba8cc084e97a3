"""Models made of plain functions, to pass as `model=`."""

from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.models.manifest import ClassifierPart, EncoderPart, Manifest
from argsift.models.protocol import Model
from argsift.models.thresholds import Cutoffs
from argsift.stances import PROBABILITY_COLUMNS

SERIALS = count()


class StandInClassifier:
    """`probabilities(claim, text)` gives those of pro, con and none."""

    def __init__(self, probabilities):
        self.probabilities = probabilities
        self.cache_key = f"classifier {next(SERIALS)}"
        self.asked = []  # each text that reached it

    def classify(self, pairs, progress=False):
        self.asked += [text for _, text in pairs]
        rows = [self.probabilities(claim, text) for claim, text in pairs]
        return pd.DataFrame(rows, columns=PROBABILITY_COLUMNS, dtype=float).assign(cut=False)


class StandInEncoder:
    """`vector(text)` gives a text's unit vector."""

    def __init__(self, vector, **cutoffs):
        self.vector = vector
        self.cutoffs = Cutoffs(**cutoffs)
        self.cache_key = f"encoder {next(SERIALS)}"
        self.asked = []

    def embed(self, topic, texts, progress=False):
        self.asked += texts
        return np.array([self.vector(text) for text in texts])


def stand_in_model(classifier=None, encoder=None, max_tokens=256, **manifest):
    """The other keywords are keys of `model.json`. The encoder serves for all languages."""
    parts = {
        "classification": ClassifierPart(model="stand-in classifier", max_tokens=max_tokens),
        "similarity": EncoderPart(model="stand-in encoder"),
    }
    described = Manifest(**parts, **manifest)
    return Model(classifier, encoder, encoder, described, Path("stand-in"), "stand-in")
