"""The order in which a point's quotes are shown."""

import pandas as pd

CONFIDENCE_WEIGHT = 0.2


def quote_rank(sentences: pd.DataFrame) -> pd.Series:
    """Score quotes so that every report gives the most typical and the surest first."""
    return sentences["centrality"].fillna(0) + CONFIDENCE_WEIGHT * sentences["confidence"].fillna(0)
