"""A model folder's classifiers and encoder, fed topics and texts as users type them."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from argsift.models.claims import subject_as_claim
from argsift.models.manifest import (
    SHIPPED,
    ClassifierPart,
    EncoderPart,
    Manifest,
    Part,
    fingerprint,
)
from argsift.models.multilingual import MULTILINGUAL_ENCODER
from argsift.models.protocol import Model, Pair
from argsift.models.runtime import engines
from argsift.models.source import JUDGING_CODE, source_digest
from argsift.models.thresholds import Cutoffs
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
class _Network:
    """One part of a model folder. It is loaded and verified when it is first needed."""

    folder: Path
    part: Part

    @cached_property
    def cache_key(self) -> str:
        key = [
            self.part.identity(self.folder),
            self.engine,
            source_digest(JUDGING_CODE),
            [version(library) for library in LIBRARIES],
        ]
        return hashlib.sha256(repr(key).encode()).hexdigest()[:16]

    @cached_property
    def engine(self) -> str:
        return engines.chosen_engine()

    @cached_property
    def network(self) -> Any:
        return engines.open_network(self.folder, self.part, self.engine)


@dataclass
class FolderClassifier(_Network):
    part: ClassifierPart
    needs_claims: bool  # whether a bare subject or a question must be reworded for it

    @cached_property
    def cache_key(self) -> str:
        return f"{super().cache_key} {self.needs_claims}"

    def classify(self, pairs: Sequence[Pair], progress: bool = False) -> pd.DataFrame:
        topics = {claim: self._as_topic(claim) for claim in {claim for claim, _ in pairs}}
        inputs = [(topics[claim], _for_the_model(text)) for claim, text in pairs]
        # A number or an emoji cannot give a reason, so the model need not guess.
        distinct = sorted({pair for pair in inputs if any(map(str.isalpha, pair[1]))})
        probabilities = np.tile(NOT_AN_ARGUMENT, (len(distinct) + 1, 1))
        cut = np.zeros(len(distinct) + 1, bool)
        if distinct:
            title = "Judging texts" if progress else None
            probabilities[:-1], cut[:-1] = self.network.judge(distinct, title)
        places = {pair: place for place, pair in enumerate(distinct)}
        rows = np.array([places.get(pair, -1) for pair in inputs], int)
        too_long = np.array([len(text) > MAX_CHARACTERS for _, text in pairs], bool)
        classified = pd.DataFrame(probabilities[rows], columns=PROBABILITY_COLUMNS)
        return classified.assign(cut=cut[rows] | too_long)

    def _as_topic(self, claim: str) -> str:
        return as_topic(subject_as_claim(claim) if self.needs_claims else claim)


@dataclass
class FolderEncoder(_Network):
    part: EncoderPart

    @property
    def cutoffs(self) -> Cutoffs:
        return self.part.cutoffs

    def embed(self, topic: str, texts: Sequence[str], progress: bool = False) -> np.ndarray:
        codes, distinct = distinct_sentences(texts)
        if not len(distinct):
            return np.zeros((0, 0), np.float32)
        title = "Comparing arguments" if progress else None
        return self.network.vectors(subject(topic), list(distinct), title)[codes]


def open_model(folder: Path | None = None) -> Model:
    """Opens a model folder, or the shipped one."""
    folder = folder or SHIPPED
    return model_from(folder, Manifest.read(folder), fingerprint(folder))


def model_from(folder: Path, manifest: Manifest, fingerprint: str = "") -> Model:
    """Also serves an export, which tunes a folder before it writes the manifest."""
    needs_claims = manifest.preprocessing == "subject_as_claim"
    second_reader = None
    if manifest.second_reader:
        second_reader = FolderClassifier(
            folder / "second_reader", manifest.second_reader, needs_claims
        )
    # A folder with no classifier for other languages borrows the shipped one.
    owner, owned = (
        (folder, manifest) if manifest.multilingual else (SHIPPED, Manifest.read(SHIPPED))
    )
    assert owned.multilingual
    return Model(
        classifier=FolderClassifier(
            folder / "classification", manifest.classification, needs_claims
        ),
        second_reader=second_reader,
        multilingual_classifier=FolderClassifier(owner / "multilingual", owned.multilingual, False),
        encoder=FolderEncoder(folder / "similarity", manifest.similarity),
        multilingual_encoder=FolderEncoder(folder, MULTILINGUAL_ENCODER),
        manifest=manifest.model_copy(update={"tested_languages": owned.tested_languages}),
        folder=folder,
        fingerprint=fingerprint,
    )


def distinct_sentences(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each text's place among the distinct ones, which are sorted so that row order is moot."""
    return pd.factorize(np.array([_for_the_model(text) for text in texts], dtype=object), sort=True)


def _for_the_model(text: str) -> str:
    return as_sentence(MARKUP.sub(" ", text[:MAX_CHARACTERS]))
