"""F-scores from confusion matrices, whose rows are gold labels and whose columns are predictions.

Each function also takes a stack of matrices, such as one per resample.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

Labels: TypeAlias = np.ndarray | pd.Series


def labels_in(gold: Labels, predicted: Labels) -> list[Any]:
    return sorted({*gold, *predicted})


def confusion_cells(gold: Labels, predicted: Labels, labels: Sequence[object]) -> np.ndarray:
    """The cell that each row falls in, numbered across the flattened confusion matrix."""
    cells = np.zeros(len(gold), dtype=np.int32)
    for place, label in enumerate(labels):
        cells[np.asarray(gold) == label] += place * len(labels)
        cells[np.asarray(predicted) == label] += place
    return cells


def count_cells(cells: np.ndarray, label_count: int) -> np.ndarray:
    return np.bincount(cells, minlength=label_count**2).reshape(label_count, label_count)


def confusion_matrix(gold: Labels, predicted: Labels, labels: Sequence[object]) -> np.ndarray:
    return count_cells(confusion_cells(gold, predicted, labels), len(labels))


def f1_by_label(confusion: np.ndarray) -> np.ndarray:
    """A label that is neither given nor predicted scores 0."""
    hits = confusion.diagonal(axis1=-2, axis2=-1)
    given, predicted = confusion.sum(axis=-1), confusion.sum(axis=-2)
    return 2 * hits / np.maximum(given + predicted, 1)


def macro_f1(confusion: np.ndarray) -> np.ndarray:
    return f1_by_label(confusion).mean(axis=-1)
