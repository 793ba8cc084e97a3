"""Keeping a held-out subject out of extra training data, however it is worded there."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

SUBJECTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MOTION_WORDS = """should shouldn the for and not use our with are does more abandon abandoned
abolish abolished adopt allow allowed ban banned end exploit fight further increase introduce
legalize limit mandatory prohibit prohibited promote protect protected subsidize support"""


def marked(texts: pd.Series, words: Sequence[str]) -> pd.Series:
    """Which texts have a word that starts with one of `words`."""
    pattern = "|".join(rf"\b{re.escape(word)}" for word in words) or "$^"
    return texts.str.contains(pattern, case=False)


def touching(rows: pd.DataFrame, topics: Iterable[str]) -> pd.Series:
    """Which rows are on the subject of one of `topics`."""
    held_out = pd.Series(list(topics), dtype=str)
    listed = [
        word for words in SUBJECTS.values() if marked(held_out, words).any() for word in words
    ]
    own = set(re.findall(r"\w{3,}", " ".join(held_out).lower())) - set(MOTION_WORDS.split())
    found = marked(rows["topic"], [*listed, *(word[:5].removesuffix("s") for word in own)])
    for column in rows.filter(like="sentence"):
        found |= marked(rows[column], listed)
    return found
