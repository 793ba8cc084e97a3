"""The measures of Reimers et al. 2019."""

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from argsift.scoring.f_scores import confusion_matrix, f1_by_label, labels_in, macro_f1
from argsift.stances import ARGUMENT, CON, NONE, PRO, PROBABILITY_COLUMNS, STANCES

SIMILAR_OR_NOT = (True, False)
CALIBRATION_BINS = 10


def pair_f_scores(similar: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    f_sim, f_dissim = f1_by_label(confusion_matrix(similar, predicted, SIMILAR_OR_NOT)).tolist()
    return {"f_mean": (f_sim + f_dissim) / 2, "f_sim": f_sim, "f_dissim": f_dissim}


def correlations(gold: pd.Series, predicted: pd.Series) -> dict[str, float]:
    """Zero where either side is constant, and so says nothing of the other."""
    varies = gold.nunique() > 1 and predicted.nunique() > 1
    return {
        "pearson": gold.corr(predicted) if varies else 0.0,
        "spearman": gold.corr(predicted, method="spearman") if varies else 0.0,
    }


def with_decisions(rows: pd.DataFrame) -> pd.DataFrame:
    """Adds `predicted`. If any gold label has no side, pro and con count as one label."""
    probabilities = rows[PROBABILITY_COLUMNS].to_numpy()
    if (rows["label"] == ARGUMENT).any():
        return rows.assign(
            label=np.where(rows["label"] == NONE, NONE, ARGUMENT),
            predicted=np.where(rows[f"p_{NONE}"] < 0.5, ARGUMENT, NONE),
        )
    return rows.assign(predicted=np.array(STANCES)[probabilities.argmax(axis=1)])


def classification_scores(gold: pd.Series, predicted: pd.Series) -> dict[str, float]:
    labels = labels_in(gold, predicted)
    confusion = confusion_matrix(gold, predicted, labels)
    precision = confusion.diagonal() / np.maximum(confusion.sum(axis=0), 1)
    recall = confusion.diagonal() / np.maximum(confusion.sum(axis=1), 1)
    scores = {"macro_f1": float(macro_f1(confusion)), "accuracy": float((gold == predicted).mean())}
    for place, label in enumerate(labels):
        if label in (PRO, CON):
            scores |= {f"precision_{label}": precision[place], f"recall_{label}": recall[place]}
    return scores


def with_singletons(clusters: pd.Series) -> np.ndarray:
    """Cluster numbers in which a row that is in no cluster is a cluster of its own."""
    numbers = clusters.to_numpy(dtype=float, na_value=np.nan)
    return np.where(np.isnan(numbers), -1 - np.arange(len(numbers)), numbers).astype(int)


def key_point_ari(points: pd.Series, clusters: pd.Series) -> float:
    """Over the rows that have a key point."""
    known = points.notna().to_numpy()
    return float(adjusted_rand_score(points[known].to_numpy(str), with_singletons(clusters)[known]))


def extended_b_cubed(gold: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """After Amigó et al. 2009. Each argument says whether each item is in each cluster."""
    shared_in_gold = gold.astype(np.float32) @ gold.T
    shared_in_predicted = predicted.astype(np.float32) @ predicted.T
    shared_in_both = np.minimum(shared_in_gold, shared_in_predicted)

    def mean_over_items(shared: np.ndarray) -> float:
        by_pair = shared_in_both / shared.clip(min=1)
        return float((by_pair.sum(axis=1) / (shared > 0).sum(axis=1)).mean())

    precision, recall = mean_over_items(shared_in_predicted), mean_over_items(shared_in_gold)
    f = 2 * precision * recall / (precision + recall)
    return {"b_cubed_f": f, "b_cubed_precision": precision, "b_cubed_recall": recall}


def calibration_error(confidence: pd.Series, is_right: pd.Series) -> float:
    """The gap between confidence and accuracy in ten bins of equal width, weighted by size."""
    bins = (confidence * CALIBRATION_BINS).astype(int).clip(upper=CALIBRATION_BINS - 1)
    gaps = (confidence - is_right).groupby(bins).sum()
    return float(gaps.abs().sum() / len(confidence))
