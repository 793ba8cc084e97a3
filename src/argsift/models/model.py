"""The two models of a map, fed topics and texts as users type them."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from argsift._version import __version__
from argsift.models.manifest import SHIPPED, Manifest, fingerprint
from argsift.models.runtime.engines import open_classifier, open_encoder
from argsift.models.wording import as_claim, as_sentence, subject
from argsift.stances import PROBABILITY_COLUMNS

if TYPE_CHECKING:
    from argsift.models.runtime.engines import Classifier, Encoder

# HTML tags, Markdown's bold marks, and the address of a Markdown link.
MARKUP = re.compile(r"</?[a-z][^<>]{0,200}>|\*\*|(?<=\])\(\S{1,500}\)")


@dataclass
class MapModel:
    folder: Path
    manifest: Manifest

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.folder)

    @property
    def cache_key(self) -> str:
        return f"{self.fingerprint} {__version__} {os.environ.get('ARGSIFT_ENGINE', '')}"

    @cached_property
    def _classifier(self) -> "Classifier":
        return open_classifier(self.folder / "classification", self.manifest.classification)

    @cached_property
    def _encoder(self) -> "Encoder":
        return open_encoder(self.folder / "similarity", self.manifest.similarity)

    def classify(self, topic: str, texts: Sequence[str], progress: bool = False) -> pd.DataFrame:
        claim = as_claim(topic)
        codes, distinct = distinct_sentences(texts)
        # A number, a lone word or an emoji cannot give a reason; the model need not guess.
        worded = np.array(
            [sum(any(map(str.isalpha, w)) for w in s.split()[:50]) > 1 for s in distinct], bool
        )
        sentences = list(distinct[worded])
        probabilities, cut = np.tile([0.0, 0.0, 1.0], (len(distinct), 1)), np.zeros_like(worded)
        title = "Finding arguments" if progress else None
        probabilities[worded], cut[worded] = self._classifier.judge(claim.text, sentences, title)
        if claim.flipped:
            probabilities = probabilities[:, [1, 0, 2]]
        rows = pd.DataFrame(probabilities[codes], columns=PROBABILITY_COLUMNS)
        return rows.assign(cut=cut[codes])

    def vectors(
        self, topic: str, texts: Sequence[str], progress: bool = False, multilingual: bool = False
    ) -> np.ndarray:
        codes, distinct = distinct_sentences(texts)
        title = "Comparing arguments" if progress else None
        return self._encoder.vectors(subject(topic), list(distinct), title)[codes]


def open_model(folder: Path | None = None) -> MapModel:
    """The networks themselves load when they are first needed."""
    folder = folder or SHIPPED
    return MapModel(folder, Manifest.read(folder))


def distinct_sentences(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each text's place among the distinct ones, which are sorted so that row order is moot."""
    return pd.factorize(np.array([_for_the_model(text) for text in texts], dtype=object), sort=True)


def _for_the_model(text: str) -> str:
    return as_sentence(MARKUP.sub(" ", text))
