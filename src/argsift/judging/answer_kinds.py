"""Telling "none" and "don't know" from the other answers to an open question, in any wording.

A bare "None" is known by its form. For other short answers, a ridge regression on the encoder's
vectors decides, fitted to the model-written examples.
"""

import tomllib
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.models.protocol import Encoder
from argsift.surveys.placeholders import DONT_KNOW, NO_COMMENT, NOTHING, TEXT, bare_answer
from argsift.surveys.wording import asks_for_anything_else
from argsift.text.words import word_count

MOST_WORDS = 12  # a longer sentence has more to say
RIDGE = 0.3
SURE_FROM = 0.6
NEUTRAL_TOPIC = "Your answer"  # for all questions, so that the examples are embedded once
EXAMPLES = Path(__file__).with_suffix(".toml")


def answer_kinds(question: str, sentences: pd.DataFrame, encoder: Encoder) -> pd.Series:
    """Return each sentence's kind. Only the first of a comment answers the question outright."""
    first = sentences["text"][~sentences["comment"].duplicated()]
    kinds = {text: kind for text in set(first) if (kind := bare_answer(text))}
    if worded := sorted(text for text in set(first) - set(kinds) if word_count(text) <= MOST_WORDS):
        kinds |= zip(worded, _predicted(worded, encoder), strict=True)
    found = first.map(kinds).reindex(sentences.index).fillna(TEXT).astype("str")
    # Under "Any other comments?", "none" is no finding.
    return found.replace(NOTHING, NO_COMMENT) if asks_for_anything_else(question) else found


def comment_kinds(sentences: pd.DataFrame) -> pd.Series:
    """Return each comment's kind, by its number. "Not sure. Perhaps parking." says something."""
    by_comment = sentences["answer_kind"].groupby(sentences["comment"])
    first = by_comment.first()
    return first.where((first == NOTHING) | (by_comment.size() == 1), TEXT)


def _predicted(texts: list[str], encoder: Encoder) -> list[str]:
    by_kind = tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))
    examples = [(text, kind) for kind, texts in by_kind.items() for text in texts]
    known = encoder.embed(NEUTRAL_TOPIC, [text for text, _ in examples])
    targets = np.array([[kind == one for one in (NOTHING, DONT_KNOW)] for _, kind in examples])
    # With no intercept, what is unlike every example scores 0, and is text.
    weights = np.linalg.solve(known @ known.T + RIDGE * np.eye(len(known)), targets)
    scores = encoder.embed(NEUTRAL_TOPIC, texts) @ known.T @ weights
    kinds = np.where(scores[:, 0] >= scores[:, 1], NOTHING, DONT_KNOW)
    return np.where(scores.sum(axis=1) >= SURE_FROM, kinds, TEXT).tolist()
