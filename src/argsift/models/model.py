"""The two networks of a map, fed topics and texts as users type them."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.models.claims import subject_as_claim
from argsift.models.manifest import SHIPPED, Manifest, fingerprint
from argsift.models.multilingual import MULTILINGUAL_ENCODER
from argsift.models.runtime import engines
from argsift.models.source import JUDGING_CODE, source_digest
from argsift.models.wording import as_sentence, as_topic, subject
from argsift.stances import PROBABILITY_COLUMNS

_TAG_NAMES = "a|b|blockquote|br|div|em|font|h[1-6]|i|li|ol|p|span|strong|sub|sup|u|ul"
_ATTRIBUTE = r"""\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+)"""
# HTML's text tags, Markdown's bold marks, and the address of a Markdown link.
MARKUP = re.compile(rf"</?(?:{_TAG_NAMES})(?:{_ATTRIBUTE})*\s*/?>|\*\*|(?<=\])\(\S{{1,500}}\)")
MAX_CHARACTERS = 10_000  # more than any network reads, so that a huge text costs no more
LIBRARIES = ("onnxruntime", "tokenizers", "torch", "transformers")
NOT_AN_ARGUMENT = [0.0, 0.0, 1.0]


@dataclass
class MapModel:
    folder: Path
    manifest: Manifest

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.folder)

    @cached_property
    def cache_key(self) -> str:
        key = [
            self.fingerprint,
            self.manifest.classification.base_stamp(),
            self.manifest.similarity.base_stamp(),
            self._engine,
            source_digest(JUDGING_CODE),
            [version(library) for library in LIBRARIES],
        ]
        return hashlib.sha256(repr(key).encode()).hexdigest()[:16]

    @cached_property
    def _engine(self) -> str:
        return engines.chosen_engine()

    @cached_property
    def _classifier(self) -> engines.Classifier:
        folder = self.folder / "classification"
        return engines.open_network(folder, self.manifest.classification, self._engine)

    @cached_property
    def _encoder(self) -> engines.Encoder:
        folder = self.folder / "similarity"
        return engines.open_network(folder, self.manifest.similarity, self._engine)

    @cached_property
    def _multilingual_encoder(self) -> engines.Encoder:
        return engines.open_network(self.folder, MULTILINGUAL_ENCODER, self._engine)

    def classify(self, topic: str, texts: Sequence[str], progress: bool = False) -> pd.DataFrame:
        codes, distinct = distinct_sentences(texts)
        probabilities = np.tile(NOT_AN_ARGUMENT, (len(distinct), 1))
        cut = np.zeros(len(distinct), bool)
        # A number or an emoji cannot give a reason, so the model need not guess.
        has_letter = np.array([any(map(str.isalpha, text)) for text in distinct], bool)
        if self.manifest.preprocessing == "subject_as_claim":
            topic = subject_as_claim(topic)
        if has_letter.any():
            title = "Finding arguments" if progress else None
            probabilities[has_letter], cut[has_letter] = self._classifier.judge(
                as_topic(topic), list(distinct[has_letter]), title
            )
        too_long = np.array([len(text) > MAX_CHARACTERS for text in texts], bool)
        rows = pd.DataFrame(probabilities[codes], columns=PROBABILITY_COLUMNS)
        return rows.assign(cut=cut[codes] | too_long)

    def vectors(
        self, topic: str, texts: Sequence[str], progress: bool = False, multilingual: bool = False
    ) -> np.ndarray:
        codes, distinct = distinct_sentences(texts)
        if not len(distinct):
            return np.zeros((0, 0), np.float32)
        encoder = self._multilingual_encoder if multilingual else self._encoder
        title = "Comparing arguments" if progress else None
        return encoder.vectors(subject(topic), list(distinct), title)[codes]


def open_model(folder: Path | None = None) -> MapModel:
    """The networks themselves are loaded and verified when they are first needed."""
    folder = folder or SHIPPED
    return MapModel(folder, Manifest.read(folder))


def distinct_sentences(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each text's place among the distinct ones, which are sorted so that row order is moot."""
    return pd.factorize(np.array([_for_the_model(text) for text in texts], dtype=object), sort=True)


def _for_the_model(text: str) -> str:
    return as_sentence(MARKUP.sub(" ", text[:MAX_CHARACTERS]))
