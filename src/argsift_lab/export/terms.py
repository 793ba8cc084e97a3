"""What the terms of the training corpora mean for whoever uses a model."""

from collections.abc import Iterable

import pandas as pd

from argsift_lab.corpora.catalogue import CATALOGUE

NON_COMMERCIAL = "CC BY-NC"


def credit_lines(corpus_of_each_row: pd.Series) -> list[str]:
    """Counts the rows under each credit, which several corpora may share."""
    credits = corpus_of_each_row.map(
        lambda name: CATALOGUE[name].credit if name in CATALOGUE else f"own corpus `{name}`"
    )
    return [f"{count:,} rows: {credit}" for credit, count in credits.value_counts().items()]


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
