"""A stand-in encoder under which texts are as alike as their words, and answers to try it on."""

import re
import zlib

import numpy as np
import pandas as pd

from argsift.grouping.group import group
from argsift.surveys.questions import Question
from tests.stand_ins import StandInClassifier, StandInEncoder, stand_in_model, unless_opposed

WIDTH = 1_021


def word_counts(text):
    counts = np.zeros(WIDTH, np.float32)
    for word in re.findall(r"\w+", text.lower()):
        counts[zlib.crc32(word.encode()) % WIDTH] += 1
    return counts / np.linalg.norm(counts)


def word_model(vector=word_counts, support=unless_opposed):
    return stand_in_model(
        StandInClassifier(None, support), StandInEncoder(vector, cluster_threshold=0.2)
    )


def answers(counts, shared_words=0, seed=0, repeats=(2, 2)):
    """Each has its subject's words, some words that all share, and five of its own."""
    random = np.random.default_rng(seed)
    shared = [f"usual{letter}" for letter in "abcdefghij"[:shared_words]]
    texts = []
    for subject, count in counts.items():
        words = [
            word
            for word, times in zip(subject.split(), repeats, strict=False)
            for _ in range(times)
        ]
        for _ in range(count):
            own = ["".join(random.choice(list("bcdfgklmnprstvz"), 6)) for _ in range(5)]
            texts.append(" ".join([*words, *own, *shared]) + ".")
    return texts


def grouped(texts, stance=None, model=None, columns={}, question="topic", **options):  # noqa: B006
    """One comment per text. Without a `stance`, the question has no sides."""
    rows = pd.DataFrame({"text": texts, "comment": range(len(texts))}).assign(
        topic="topic", stance=stance or "none", confidence=1.0, language="en", form_text=False
    )
    rows = rows.assign(lean=rows["stance"].map({"pro": 1.0, "con": 0.0}), concedes=False)
    asked = Question(question, stance is not None, "", False)
    return group({"topic": asked}, rows.assign(**columns), model or word_model(), **options)


def members(result):
    """The first words of each point's members."""
    first_words = result.sentences["text"].str.split().str[0]
    return first_words.groupby(result.sentences["cluster"]).agg(set).tolist()
