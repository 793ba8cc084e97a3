"""Models made of plain functions, to pass as `model=`."""

import re
from itertools import permutations
from pathlib import Path
from uuid import uuid4

import numpy as np
import pandas as pd

from argsift.models.manifest import ClassifierPart, EncoderPart, Manifest
from argsift.models.protocol import Model
from argsift.models.thresholds import Cutoffs
from argsift.stances import PROBABILITY_COLUMNS

POINT = "Point: "  # before a claim that is a point, and not a question


def unless_opposed(point, text):
    """A text supports a point that it shares a word with, unless they want opposite things."""
    point, text = (set(re.findall(r"\w+", one.lower())) for one in (point, text))
    for one, other in permutations([{"more", "good"}, {"fewer", "bad"}]):
        if point & one and text & other and not text & one:
            return [0.05, 0.9, 0.05]
    shared = {word for word in point & text if len(word) > 2} - {"good", "bad", "for", "the"}
    return [0.98, 0.01, 0.01] if shared else [0.5, 0.0, 0.5]


class StandInClassifier:
    """`probabilities(claim, text)` gives those of pro, con and none under a question, and
    `support(point, text)` gives them under a point."""

    def __init__(self, probabilities, support=unless_opposed):
        self.probabilities, self.support = probabilities, support
        self.cache_key = f"classifier {uuid4()}"
        self.asked = []  # each text that reached it under a question

    def classify(self, pairs, progress=False):
        self.asked += [text for claim, text in pairs if not claim.startswith(POINT)]
        rows = [
            self.support(claim.removeprefix(POINT), text)
            if claim.startswith(POINT)
            else self.probabilities(claim, text)
            for claim, text in pairs
        ]
        return pd.DataFrame(rows, columns=PROBABILITY_COLUMNS, dtype=float).assign(cut=False)


class StandInEncoder:
    """`vector(text)` gives a text's unit vector."""

    def __init__(self, vector, **cutoffs):
        self.vector = vector
        self.cutoffs = Cutoffs(**cutoffs)
        self.cache_key = f"encoder {uuid4()}"
        self.asked = []

    def embed(self, topic, texts, progress=False):
        self.asked += texts
        return np.array([self.vector(text) for text in texts])


def stand_in_model(classifier=None, encoder=None, max_tokens=256, second_reader=None, **manifest):
    """The other keywords are keys of `model.json`. The two serve for all languages."""
    parts = {
        "classification": ClassifierPart(model="stand-in classifier", max_tokens=max_tokens),
        "similarity": EncoderPart(model="stand-in encoder"),
    }
    described = Manifest(**parts, **manifest, point_wording=POINT + "{point}")
    classifier = classifier or StandInClassifier(None)
    return Model(
        classifier,
        second_reader,
        classifier,
        encoder,
        encoder,
        described,
        Path("stand-in"),
        "stand-in",
    )


def find_listed_names(text):
    """Stands in for the model that finds people's names."""
    return tuple(found.span() for found in re.finditer(r"\b(?:Edith|Caldwell)\b", text))
