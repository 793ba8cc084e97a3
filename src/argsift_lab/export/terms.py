"""What the terms of the training corpora mean for whoever uses a model."""

from collections.abc import Iterable

import pandas as pd

from argsift_lab.corpora.catalogue import CATALOGUE

NON_COMMERCIAL = "CC BY-NC"


def credit_lines(corpus_of_each_row: pd.Series) -> list[str]:
    lines = []
    for corpus, count in corpus_of_each_row.value_counts().items():
        credit = CATALOGUE[corpus].credit if corpus in CATALOGUE else f"own corpus `{corpus}`"
        lines.append(f"{count:,} rows: {credit}")
    return lines


def restrictions(corpus_names: Iterable[str]) -> list[str]:
    """Sentences for a map's report. A user's own corpus has no terms that argsift knows."""
    credits = [CATALOGUE[name].credit for name in sorted(set(corpus_names)) if name in CATALOGUE]
    titles = [credit.split(",")[0] for credit in credits if NON_COMMERCIAL in credit]
    if not titles:
        return []
    return [
        "The models are for non-commercial use only: they learned from data under "
        f"{NON_COMMERCIAL} ({'; '.join(titles)}).",
    ]
