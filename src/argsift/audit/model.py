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

from argsift.scoring.bootstrap import interval, stratified_confusions
from argsift.scoring.f_scores import confusion_matrix, labels_in, macro_f1

MODEL = "logistic regression on tf-idf of words and word pairs, with labels weighted equally"
FOLDS = 5
SEED = 0


class Score(NamedTuple):
    """Macro-F1, with a 95% bootstrap interval over sentences."""

    macro_f1: float
    low: float
    high: float


def presence(features: Iterable[list[str]]) -> tuple[csr_matrix, list[str]]:
    """One row per sentence and one column per feature, and the columns' names."""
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
    confusion = confusion_matrix(labels, predicted, labels_in(labels, predicted))
    low, high = interval(macro_f1(stratified_confusions(confusion, SEED)))
    return Score(*np.round([macro_f1(confusion), low, high], 3).tolist())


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
