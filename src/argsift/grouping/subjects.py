"""A general code book, for a group in which nobody says what all of them are talking about."""

from functools import cache
from pathlib import Path

import numpy as np

from argsift.models.protocol import Encoder

# In place of a topic, so that one set of vectors serves all of a map's questions.
ANY_TOPIC = "Subjects"


@cache
def subjects() -> list[str]:
    """List the book's headings. They are model-written and in English, and take no side."""
    return Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()


def nearest_subjects(encoder: Encoder, vector: np.ndarray, count: int) -> list[str]:
    cosines = (encoder.embed(ANY_TOPIC, subjects()) @ vector).round(5)
    return [subjects()[row] for row in np.argsort(-cosines, kind="stable")[:count]]
