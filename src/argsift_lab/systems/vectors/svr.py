"""Support vector regression on word overlap and sentence vectors, after Misra et al. 2016."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVR

from argsift_lab.systems.embedders.words import words_of

Vectors = Mapping[str, np.ndarray]
Features = Callable[[pd.DataFrame], np.ndarray]  # one row per pair
NGRAMS = [(1, 1, "english"), (1, 3, "english"), (1, 1, None), (2, 2, None)]


def cosines(pairs: pd.DataFrame, vectors: Vectors) -> np.ndarray:
    # In parts, since InferSent's vectors for all pairs of a fold would take gigabytes.
    parts = (pairs.iloc[start : start + 5_000] for start in range(0, len(pairs), 5_000))
    return np.concatenate([np.einsum("ij,ij->i", *_sides(part, vectors)) for part in parts])


def svr_scores(
    training: pd.DataFrame, pairs: pd.DataFrame, vectors: Vectors, further: Features | None = None
) -> np.ndarray:
    """Learn the `score` of `training`, and predict that of `pairs`."""
    model = make_pipeline(StandardScaler(), SVR(C=0.2, epsilon=0.05))
    model.fit(_features(training, vectors, further), training["score"])
    return model.predict(_features(pairs, vectors, further)).clip(0, 1)


def overlaps(one: csr_matrix, other: csr_matrix) -> np.ndarray:
    """For each two rows of counts, their cosine and ROUGE's F-score."""
    rouge = 2 * one.minimum(other).sum(axis=1) / np.maximum((one + other).sum(axis=1), 1)
    cosine = normalize(one).multiply(normalize(other)).sum(axis=1)
    return np.asarray(np.column_stack([cosine, rouge]))


def _features(pairs: pd.DataFrame, vectors: Vectors, further: Features | None) -> np.ndarray:
    """None depends on the order of the two sentences, or on any other pair."""
    first, second = _sides(pairs, vectors)
    columns = [first + second, np.abs(first - second), cosines(pairs, vectors)]
    codes, texts = pd.factorize(pairs[["sentence_1", "sentence_2"]].to_numpy().ravel())
    for shortest, longest, stop_words in NGRAMS:
        counter = CountVectorizer(
            tokenizer=words_of,
            token_pattern=None,
            ngram_range=(shortest, longest),
            stop_words=stop_words,
        )
        counts = counter.fit_transform(texts)
        columns.append(overlaps(counts[codes[::2]], counts[codes[1::2]]))
    if further:
        columns.append(further(pairs))
    return np.column_stack(columns)


def _sides(pairs: pd.DataFrame, vectors: Vectors) -> list[np.ndarray]:
    columns = (pairs["sentence_1"], pairs["sentence_2"])
    return [normalize(np.stack([vectors[text] for text in column])) for column in columns]
