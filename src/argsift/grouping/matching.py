"""How probable it is that a text makes a point.

The encoder hears whether the two are on one subject. The classifier, given the point as its claim,
hears whether the text supports or denies it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit, logit

from argsift.clustering.adaptive import common_ground
from argsift.clustering.neighbours import unit_vectors
from argsift.models.protocol import Encoder, Model, under
from argsift.surveys.questions import Question
from argsift.text.languages import languages_of

EXAMPLES_WEIGHT = 1.5  # against the point's own wording
# These weights were set by trials on development data, which docs/points.md names.
COSINE_WEIGHT = 4.5
SUPPORT_WEIGHT = 0.8
DENIAL_WEIGHT = 3.0
SAME_SUBJECT = 0.35  # above the threshold. More likeness must not outvote the classifier
SUREST = 0.99  # the classifier's probabilities mean no more beyond this
# The support at which a match is as likely as not. A code covers a range of answers, and a point
# states one claim, so it needs more.
EVEN_FOR_A_CODE, EVEN_FOR_A_CLAIM = 0.5, 0.85


@dataclass(frozen=True)
class Matcher:
    """The two models, as they hear texts and points on one question."""

    question: Question
    model: Model
    origin: np.ndarray | float = 0.0  # what the collection's texts have in common
    even_support: float = EVEN_FOR_A_CLAIM

    @property
    def no_opinion(self) -> dict[str, float]:
        return {"p_pro": self.even_support, "p_con": 0.0}

    @property
    def encoder(self) -> Encoder:
        return self.model.encoder_for(self.question.multilingual)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        if not texts:
            return np.zeros((0, 1), np.float32)
        vectors = self.encoder.embed(self.question.text, list(texts))
        return unit_vectors(vectors - self.origin).astype(np.float32, copy=False)

    def centred_on(self, texts: Sequence[str]) -> Self:
        """Measure from a collection's common ground, since terse answers are all much alike."""
        if not texts:
            return self
        return replace(
            self, origin=common_ground(self.encoder.embed(self.question.text, list(texts)))
        )

    def point_vectors(self, frame: pd.DataFrame, without: np.ndarray | float = 0.0) -> np.ndarray:
        """Place each point between its own wording and the mean of its examples.

        `without` has, for each point, the vector of an example that is to be left out.
        """
        wordings = self._sums(
            [name.replace("_", " "), *filter(None, [description])]
            for name, description in frame[["name", "description"]].to_numpy()
        )
        examples = self._sums(lines.splitlines() for lines in frame["examples"]) - without
        # Rounding must not leave a direction where the only example was taken out.
        examples = unit_vectors(np.round(examples, 4))
        return unit_vectors(unit_vectors(wordings) + EXAMPLES_WEIGHT * examples)

    def support(
        self, claims: Sequence[str], texts: Sequence[str], *, carefully: bool = False
    ) -> pd.DataFrame:
        """Give `p_pro` and `p_con` for each claim and the text in the same place."""
        manifest = self.model.manifest
        if manifest.point_wording is None or not texts:
            return pd.DataFrame(self.no_opinion, index=range(len(texts)))
        pairs = list(zip(map(manifest.as_point, claims), texts, strict=True))
        is_foreign = self._are_foreign(claims) | self._are_foreign(texts)
        return self.model.classify(pairs, is_foreign, carefully=carefully)[list(self.no_opinion)]

    def printable(self, claims: Sequence[str]) -> np.ndarray:
        """Give the probability that each claim can stand as a heading, if the classifier knows."""
        wording = self.model.manifest.name_wording
        if wording is None or not claims:
            return np.ones(len(claims))
        heard = self.model.classify(under(wording, claims), self._are_foreign(claims))
        return heard["p_pro"].to_numpy()

    def probability(
        self,
        cosine: pd.Series,
        p_pro: pd.Series | float | None = None,
        p_con: pd.Series | float = 0.0,
    ) -> pd.Series:
        """Give the probability of a match, from the cosine to the point and the text's support."""
        p_pro = self.even_support if p_pro is None else p_pro
        log_odds = (
            COSINE_WEIGHT * (cosine - self.encoder.cutoffs.match_threshold).clip(upper=SAME_SUBJECT)
            + SUPPORT_WEIGHT
            * (logit(np.clip(p_pro, 1 - SUREST, SUREST)) - logit(self.even_support))
            - DENIAL_WEIGHT * p_con
        )
        return expit(log_odds)

    def _sums(self, groups: Iterable[list[str]]) -> np.ndarray:
        groups = list(groups)
        codes, texts = pd.factorize(np.array([text for own in groups for text in own], object))
        rows = np.repeat(range(len(groups)), [len(own) for own in groups])
        uses = sparse.csr_array((np.ones(len(rows)), (rows, codes)), (len(groups), len(texts)))
        return np.asarray(uses @ self.embed(list(texts)), np.float32)

    def _are_foreign(self, texts: Sequence[str]) -> np.ndarray:
        if not (self.question.multilingual and texts):
            return np.zeros(len(texts), bool)
        codes, distinct = pd.factorize(np.array(texts, object), sort=True)
        return ~np.isin(languages_of(list(distinct)), self.model.manifest.languages)[codes]


def claims_of(frame: pd.DataFrame) -> np.ndarray:
    """Word each point for the classifier: by its name, with its description if that is terse."""
    names = frame["name"].str.replace("_", " ")
    described = names.str.rstrip(".") + ": " + frame["description"]
    return names.mask(
        (frame["description"] != "") & (names.str.count(" ") < 2), described
    ).to_numpy(object)
