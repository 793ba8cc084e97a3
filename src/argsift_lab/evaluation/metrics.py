"""The measures of Reimers et al. 2019."""

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score, precision_recall_fscore_support

from argsift.stances import ARGUMENT, CON, NONE, PRO, PROBABILITY_COLUMNS, STANCES


def pair_f_scores(similar: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    def f1(gold: np.ndarray, guess: np.ndarray) -> float:
        return float(2 * (gold & guess).sum() / max(gold.sum() + guess.sum(), 1))

    f_sim, f_dissim = f1(similar, predicted), f1(~similar, ~predicted)
    return {"f_mean": (f_sim + f_dissim) / 2, "f_sim": f_sim, "f_dissim": f_dissim}


def correlations(gold: pd.Series, predicted: pd.Series) -> dict[str, float]:
    """Zero where either side is constant, and so says nothing of the other."""
    varies = gold.nunique() > 1 and predicted.nunique() > 1
    return {
        "pearson": gold.corr(predicted) if varies else 0.0,
        "spearman": gold.corr(predicted, method="spearman") if varies else 0.0,
    }


def with_decisions(rows: pd.DataFrame) -> pd.DataFrame:
    """Adds `predicted`. If any gold label has no side, sides are merged on both hands."""
    probabilities = rows[PROBABILITY_COLUMNS].to_numpy()
    if (rows["label"] == ARGUMENT).any():
        return rows.assign(
            label=np.where(rows["label"] == NONE, NONE, ARGUMENT),
            predicted=np.where(rows[f"p_{NONE}"] < 0.5, ARGUMENT, NONE),
        )
    return rows.assign(predicted=np.array(STANCES)[probabilities.argmax(axis=1)])


def classification_scores(gold: pd.Series, predicted: pd.Series) -> dict[str, float]:
    labels = sorted({*gold, *predicted})
    precision, recall, f1, _ = precision_recall_fscore_support(
        gold, predicted, labels=labels, zero_division=0
    )
    scores = {"macro_f1": float(f1.mean()), "accuracy": float((gold == predicted).mean())}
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
    in_gold, in_guess = (side.astype(np.float32) @ side.T for side in (gold, predicted))
    agreed = np.minimum(in_gold, in_guess)
    precision, recall = (
        float(((agreed / shared.clip(min=1)).sum(axis=1) / (shared > 0).sum(axis=1)).mean())
        for shared in (in_guess, in_gold)
    )
    f = 2 * precision * recall / (precision + recall)
    return {"b_cubed_f": f, "b_cubed_precision": precision, "b_cubed_recall": recall}


def calibration_error(confidence: pd.Series, is_right: pd.Series) -> float:
    """The gap between confidence and accuracy in ten bins of equal width, weighted by size."""
    gaps = (confidence - is_right).groupby((confidence * 10).astype(int).clip(upper=9)).sum()
    return float(gaps.abs().sum() / len(confidence))
