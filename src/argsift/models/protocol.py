"""What the steps of a map ask of their models."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pydantic import BaseModel

from argsift.models.manifest import Manifest
from argsift.models.thresholds import Cutoffs
from argsift.stances import PROBABILITY_COLUMNS

SECOND_READER_WEIGHT = 0.6
Pair = tuple[str, str]  # a claim, and a text to judge under it
Reply = TypeVar("Reply", bound=BaseModel)


class Classifier(Protocol):
    """Says whether a text is for a claim, against it, or neither."""

    @property
    def cache_key(self) -> str:
        """Differs whenever the outputs may: with other weights, code or engine."""
        ...

    def classify(self, pairs: Sequence[Pair], progress: bool = False) -> pd.DataFrame:
        """Returns a row per pair: `p_pro`, `p_con`, `p_none`, and `cut` if it was too long."""
        ...


class Encoder(Protocol):
    """Says how far two texts on a topic make the same point."""

    @property
    def cache_key(self) -> str: ...

    @property
    def cutoffs(self) -> Cutoffs: ...

    def embed(self, topic: str, texts: Sequence[str], progress: bool = False) -> np.ndarray:
        """Returns a unit vector per text. Their dot products are the similarities."""
        ...


class LanguageModel(Protocol):
    """Follows written instructions. Several threads may ask it at once."""

    def ask(self, instructions: str, data: str, form: type[Reply]) -> Reply | None:
        """Returns its reply about `data`, or None if it gave none in that `form`."""
        ...


@dataclass
class Model:
    """A loaded model folder. It serves any number of calls, and keeps nothing from them."""

    classifier: Classifier
    second_reader: Classifier | None  # slower and more accurate
    multilingual_classifier: Classifier
    encoder: Encoder
    multilingual_encoder: Encoder
    manifest: Manifest
    folder: Path
    fingerprint: str  # names the folder's content

    def classify(
        self, pairs: Sequence[Pair], is_foreign: ArrayLike, *, carefully: bool = False
    ) -> pd.DataFrame:
        """Gives each pair to a classifier that knows its language.

        If `carefully`, the second reader's opinion is pooled with the first's.
        """
        foreign = np.flatnonzero(is_foreign)
        own = self._pooled if carefully and self.second_reader else self.classifier.classify
        if not len(foreign):
            return own(pairs)
        known = np.setdiff1d(range(len(pairs)), foreign)
        parts = [
            classify([pairs[row] for row in rows]).set_axis(rows)
            for classify, rows in [(own, known), (self.multilingual_classifier.classify, foreign)]
            if len(rows)
        ]
        return pd.concat(parts).sort_index()

    def _pooled(self, pairs: Sequence[Pair]) -> pd.DataFrame:
        """The weighted geometric mean, which on dev data beats either reader alone."""
        assert self.second_reader
        first, second = self.classifier.classify(pairs), self.second_reader.classify(pairs)
        pooled = first[PROBABILITY_COLUMNS] ** (1 - SECOND_READER_WEIGHT)
        pooled *= second[PROBABILITY_COLUMNS] ** SECOND_READER_WEIGHT
        return pooled.div(pooled.sum(axis=1), axis=0).assign(cut=first["cut"])

    def for_speed(self) -> Self:
        """Leaves out the second reader, and the classifiers' part in points, as `--fast` does."""
        quick = copy(self)
        quick.second_reader = None
        no_wordings = {"point_wording": None, "name_wording": None}
        quick.manifest = self.manifest.model_copy(update=no_wordings)
        return quick

    def unrecorded(self) -> "Model":
        """The same models, for answers that a map need not keep."""
        return self

    def encoder_for(self, multilingual: bool) -> Encoder:
        return self.multilingual_encoder if multilingual else self.encoder


def under(claim: str, texts: Iterable[str]) -> list[Pair]:
    """Pairs each text with one claim."""
    return [(claim, text) for text in texts]
