"""Keeping a held-out subject out of training data: a fold's extra rows, or an export's mix."""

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


def on_subject(
    rows: pd.DataFrame, topic_words: Sequence[str], text_words: Sequence[str] = ()
) -> pd.Series:
    """Which rows have one of `topic_words` in their topic, or one of `text_words` in a sentence."""
    found = marked(rows["topic"], topic_words)
    if text_words:
        for column in rows.filter(like="sentence"):
            found |= marked(rows[column], text_words)
    return found


def touching(rows: pd.DataFrame, topics: Iterable[str]) -> pd.Series:
    """Which rows are on the subject of one of `topics`, by their words and by subjects.toml."""
    held_out = pd.Series(list(topics), dtype=str)
    wordings = []
    for words in SUBJECTS.values():
        if marked(held_out, words).any():
            wordings += words
    content_words = set(re.findall(r"\w{3,}", " ".join(held_out).lower()))
    content_words -= set(MOTION_WORDS.split())
    stems = [word[:5].removesuffix("s") for word in content_words]
    return on_subject(rows, [*wordings, *stems], wordings)
