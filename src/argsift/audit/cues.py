"""The words and openings that go with one label."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from argsift.audit.model import presence
from argsift.audit.views import opening

CUES_PER_LABEL = 8
SIGNIFICANCE = 0.05


class Cue(NamedTuple):
    kind: str
    cue: str
    label: str
    sentences: int
    share_of_label: float
    share_of_others: float


def find_cues(tokens: pd.Series, labels: pd.Series) -> pd.DataFrame:
    """The strongest for each label, among those that chance does not explain."""
    cues = [*_cues("opening", tokens.map(opening), labels), *_cues("word", tokens, labels)]
    return pd.DataFrame(cues, columns=list(Cue._fields))


def _cues(kind: str, features: pd.Series, labels: pd.Series) -> Iterator[Cue]:
    matrix, names = presence(features)
    in_all, total = matrix.getnnz(axis=0), len(labels)
    tests = len(names) * labels.nunique()
    for label, size in sorted(labels.value_counts().items()):
        in_label = matrix[(labels == label).to_numpy()].getnnz(axis=0)
        share = in_label / size
        share_of_others = (in_all - in_label) / (total - size)
        # In the order of the correlation between having the cue and having the label.
        strength = (share - share_of_others) / np.sqrt(in_all * (total + 1.0 - in_all))
        for cue in np.argsort(-strength, kind="stable")[:CUES_PER_LABEL]:
            # Fisher's exact test, with Bonferroni's correction for all that could have been found.
            p_value = hypergeom.sf(in_label[cue] - 1, total, size, in_all[cue])
            if p_value * tests < SIGNIFICANCE:
                yield Cue(
                    kind=kind,
                    cue=names[cue],
                    label=label,
                    sentences=in_label[cue],
                    share_of_label=round(share[cue], 4),
                    share_of_others=round(share_of_others[cue], 4),
                )
