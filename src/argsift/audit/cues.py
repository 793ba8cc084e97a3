"""The words and openings that go with one label."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from argsift.audit.model import presence
from argsift.audit.views import opening

CUES_A_LABEL = 8
SIGNIFICANCE = 0.05
COLUMNS = ["kind", "cue", "label", "sentences", "share_of_label", "share_of_others"]


def find_cues(tokens: pd.Series, labels: pd.Series) -> pd.DataFrame:
    """The strongest for each label, among those that chance does not explain."""
    cues = [
        (kind, *cue)
        for kind, features in {"opening": tokens.map(opening), "word": tokens}.items()
        for cue in _cues(features, labels)
    ]
    return pd.DataFrame(cues, columns=COLUMNS)


def _cues(features: pd.Series, labels: pd.Series) -> Iterator[tuple[str, str, int, float, float]]:
    matrix, names = presence(features)
    everywhere, total = matrix.getnnz(axis=0), len(labels)
    for label, size in sorted(labels.value_counts().items()):
        inside = matrix[(labels == label).to_numpy()].getnnz(axis=0)
        share, elsewhere = inside / size, (everywhere - inside) / (total - size)
        # In the order of the correlation between having the cue and having the label.
        strength = (share - elsewhere) / np.sqrt(everywhere * (total + 1.0 - everywhere))
        for cue in np.argsort(-strength, kind="stable")[:CUES_A_LABEL]:
            # Fisher's exact test, with Bonferroni's correction for all that could have been found.
            by_chance = hypergeom.sf(inside[cue] - 1, total, size, everywhere[cue])
            if by_chance * len(names) * labels.nunique() < SIGNIFICANCE:
                yield names[cue], label, inside[cue], round(share[cue], 4), round(elsewhere[cue], 4)
