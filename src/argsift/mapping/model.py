"""The two models of a map, fed topics and texts as users type them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.classification.classifier import StanceClassifier
from argsift.mapping.decision import decide
from argsift.mapping.first_token import finish_first_token_only
from argsift.mapping.manifest import Manifest
from argsift.mapping.wording import as_claim, as_sentence, subject
from argsift.similarity.bi_encoder import BiEncoder
from argsift.stances import PROBABILITY_COLUMNS

# HTML tags, Markdown's bold marks, and the address of a Markdown link.
MARKUP = re.compile(r"</?[a-z][^<>]{0,200}>|\*\*|(?<=\])\(\S{1,500}\)")


@dataclass
class MapModel:
    folder: Path
    manifest: Manifest
    progress: bool = False

    @cached_property
    def _classifier(self) -> StanceClassifier:
        recipe = self.manifest.classification
        classifier = StanceClassifier.from_adapter(self.folder / "classification", recipe)
        finish_first_token_only(classifier.checkpoint.network)
        return classifier

    @cached_property
    def _encoder(self) -> BiEncoder:
        return BiEncoder.from_adapter(self.folder / "similarity", self.manifest.similarity)

    def classify(self, topic: str, texts: Sequence[str]) -> pd.DataFrame:
        """A row a text: `stance`, `confidence`, `cut` and the probabilities."""
        claim = as_claim(topic)
        codes, distinct = distinct_sentences(texts)
        # A number, a lone word or an emoji cannot give a reason; the model need not guess.
        worded = np.array(
            [sum(any(map(str.isalpha, w)) for w in s.split()[:50]) > 1 for s in distinct], bool
        )
        sentences = list(distinct[worded])
        claims = [claim.text] * len(sentences)
        probabilities, cut = np.tile([0.0, 0.0, 1.0], (len(distinct), 1)), np.zeros_like(worded)
        title = "Finding arguments" if self.progress else None
        probabilities[worded] = self._classifier.probabilities(claims, sentences, title)
        cut[worded] = self._classifier.overflows(claims, sentences)
        if claim.flipped:
            probabilities = probabilities[:, [1, 0, 2]]
        rows = pd.DataFrame(probabilities[codes], columns=PROBABILITY_COLUMNS).assign(
            cut=cut[codes]
        )
        return decide(rows, self.manifest)

    def vectors(self, topic: str, texts: Sequence[str]) -> np.ndarray:
        codes, distinct = distinct_sentences(texts)
        title = "Comparing arguments" if self.progress else None
        return self._encoder.vectors(subject(topic), list(distinct), title)[codes]

    def similarities(self, pairs: pd.DataFrame) -> np.ndarray:
        plain = pairs[["sentence_1", "sentence_2"]].map(_for_the_model)
        subjects = pairs["topic"].map({topic: subject(topic) for topic in set(pairs["topic"])})
        title = "Comparing arguments" if self.progress else None
        return self._encoder.score(plain.assign(topic=subjects), title).clip(-1, 1)


def distinct_sentences(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each text's place among the distinct ones, which are sorted so that row order is moot."""
    return pd.factorize(np.array([_for_the_model(text) for text in texts], dtype=object), sort=True)


def _for_the_model(text: str) -> str:
    return as_sentence(MARKUP.sub(" ", text))
