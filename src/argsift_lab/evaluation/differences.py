"""Whether one system beats another: paired differences on the test rows that both were given."""

import zlib
from itertools import permutations

import numpy as np
import pandas as pd

from argsift.scoring.bootstrap import interval

TABLE = ["corpus", "protocol", "metric"]
COLUMNS = [*TABLE, "system", "against", "difference", "low", "high", "folds"]
# Two systems' resamples of a part are the same rows only if they agree on all of these.
PART = ["fold", "topic", "tested"]
ROW_IDENTITY = ["item", "topic", "label", "sentence_1", "sentence_2"]


def identities_of_folds(test: pd.DataFrame) -> dict[object, int]:
    """For each fold, a number that changes with its test rows and with their order."""
    hashes = pd.util.hash_pandas_object(test.filter(ROW_IDENTITY), index=False)
    by_fold = hashes.groupby(test["fold"].to_numpy())
    return {fold: zlib.crc32(rows.to_numpy().tobytes()) for fold, rows in by_fold}


def paired_differences(scores: pd.DataFrame) -> pd.DataFrame:
    """Each system less each other one, with the middle 95% of that difference over the resamples.

    `scores` are `score_rows` with `TABLE`, `system` and `tested`, which identifies the test rows.
    Seeds are averaged first. Two systems are compared on the folds that they share, if any.
    """
    rows = []
    for key, table in scores.dropna(subset=["resampled", "tested"]).groupby(TABLE, sort=False):
        systems = {name: _by_part(own) for name, own in table.groupby("system", sort=False)}
        for one, other in permutations(systems, 2):
            shared = systems[one].index.intersection(systems[other].index)
            if len(shared):
                by_part = systems[one].loc[shared] - systems[other].loc[shared]
                by_fold = by_part.groupby(level="fold").mean()
                observed, *resampled = by_fold.mean()
                bounds = interval(np.array(resampled))
                rows.append([*key, one, other, observed, *bounds, len(by_fold)])
    return pd.DataFrame(rows, columns=COLUMNS).round(4)


def _by_part(scores: pd.DataFrame) -> pd.DataFrame:
    """One row per part: its score, and then its score under each resample."""
    values = np.column_stack([scores["value"], np.stack(scores["resampled"])])
    return pd.DataFrame(values, pd.MultiIndex.from_frame(scores[PART])).groupby(level=PART).mean()
