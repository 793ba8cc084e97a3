"""Which rows of a corpus a mix may learn from, and drawing among them."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from argsift.errors import InputError
from argsift_lab.corpora.subjects import marked, on_subject
from argsift_lab.export.options import Mix

_MOTION_WORDS = {"support", "ban", "adopt", "introduce", "legalize", "subsidize"}
COMMON_IN_TOPICS = ENGLISH_STOP_WORDS | _MOTION_WORDS


def usable(corpus: pd.DataFrame, mix: Mix, *, for_tuning: bool = False) -> pd.DataFrame:
    """Drops a corpus's own dev and test rows, and the subjects that are left out."""
    is_left_out = on_subject(corpus, mix.leave_out, mix.leave_out_texts)
    if "point" in corpus:
        is_left_out |= marked(corpus["point"].fillna("").astype(str), mix.leave_out)
    rows = corpus[corpus["split"].fillna("train").eq("train") & ~is_left_out]
    return rows[on_subject(rows, mix.tune_on) == for_tuning]


def draw(rows: pd.DataFrame, count: int, random: np.random.Generator) -> pd.DataFrame:
    """Draws `count` rows, or all of them. A row is never drawn twice."""
    return rows.iloc[random.permutation(len(rows))[:count]]


def together(parts: Sequence[pd.DataFrame], purpose: str) -> pd.DataFrame:
    if not any(map(len, parts)):
        raise InputError(f"The mix has no rows to {purpose}. Check `leave_out` and `tune_on`.")
    return pd.concat([part for part in parts if len(part)], ignore_index=True)


def is_worded(point: str) -> bool:
    """Says whether a corpus's `point` states the claim, rather than being an id."""
    return " " in point


def stems(text: str) -> set[str]:
    return {
        word[:5] for word in re.findall("[a-z]{3,}", text.lower()) if word not in COMMON_IN_TOPICS
    }
