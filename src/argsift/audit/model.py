"""The audit's model, and its scores on rows that it did not see."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

MODEL = "logistic regression on tf-idf of words and word pairs, with labels weighted equally"
FOLDS = 5
SEED = 0
RESAMPLES = 1000


class Score(NamedTuple):
    """Macro-F1, with a 95% bootstrap interval over sentences."""

    macro_f1: float
    low: float
    high: float


def presence(features: Iterable[list[str]]) -> tuple[csr_matrix, list[str]]:
    """A row a sentence and a column a feature, and the columns' names."""
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform(dict.fromkeys(row, 1) for row in features)
    return csr_matrix(matrix), vectoriser.feature_names_


def predict(train: csr_matrix, labels: np.ndarray, test: csr_matrix) -> np.ndarray:
    seen_twice = train.getnnz(axis=0) >= 2
    if len(set(labels)) == 1 or not seen_twice.any():
        return np.full(test.shape[0], pd.Series(labels).mode()[0], dtype=object)
    classifier = LogisticRegression(C=3, class_weight="balanced", tol=3e-4, max_iter=1000)
    model = make_pipeline(TfidfTransformer(), classifier).fit(train[:, seen_twice], labels)
    return model.predict(test[:, seen_twice])


def cross_validate(matrix: csr_matrix, labels: np.ndarray, folds: np.ndarray) -> Score:
    predicted = np.empty_like(labels)
    for fold in np.unique(folds):
        test = folds == fold
        predicted[test] = predict(matrix[~test], labels[~test], matrix[test])
    return score(labels, predicted)


def score(labels: np.ndarray, predicted: np.ndarray) -> Score:
    names = np.unique(labels)
    confusion = pd.crosstab(labels, predicted).reindex(names, columns=names, fill_value=0)
    random = np.random.default_rng(SEED)
    # Resampling a label's sentences is a multinomial draw from its row of the confusion matrix.
    resampled = [
        random.multinomial(row.sum(), row / row.sum(), RESAMPLES) for row in confusion.to_numpy()
    ]
    interval = np.quantile(_macro_f1(np.stack(resampled, axis=1)), [0.025, 0.975])
    return Score(*np.round([_macro_f1(confusion.to_numpy()), *interval], 3).tolist())


def _macro_f1(confusion: np.ndarray) -> np.ndarray:
    hits = confusion.diagonal(axis1=-2, axis2=-1)
    return (2 * hits / (confusion.sum(axis=-1) + confusion.sum(axis=-2))).mean(axis=-1)


def random_folds(labels: pd.Series) -> np.ndarray:
    """Each label is spread evenly over the folds."""
    shuffled = labels.sample(frac=1, random_state=SEED)
    return (shuffled.groupby(shuffled).cumcount() % FOLDS).loc[labels.index].to_numpy()


def group_folds(groups: pd.Series) -> np.ndarray:
    """Each group lies in one fold: the largest first, into the fold that is smallest so far."""
    sizes, fold_of = [0] * FOLDS, {}
    for group, size in groups.value_counts().items():
        fold_of[group] = sizes.index(min(sizes))
        sizes[fold_of[group]] += size
    return groups.map(fold_of).to_numpy()
