"""From predictions to a score for each source and target, and from those to the score table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from argsift.scoring.bootstrap import resample
from argsift.scoring.f_scores import confusion_matrix, macro_f1
from argsift_lab.evaluation.differences import paired_differences
from argsift_lab.evaluation.score_table import WHOLE_FOLD, summarise

IN_CORPUS, PAIRWISE, LEAVE_ONE_OUT = PROTOCOLS = ("in_corpus", "pairwise", "leave_one_out")
PLAIN, ALL_OTHERS = "plain", "all others"
# The score with the setting chosen on the source's dev split, and on the target's as in the paper.
ON_SOURCE, ON_TARGET = "macro_f1", "macro_f1_tuned_on_target"
CELL = ["protocol", "source", "target"]
MODEL = ["protocol", "manipulation", "seed", "corpus"]
SCORED = [*MODEL, "setting", "target", "role"]
RESAMPLED, LABELS = "resampled", (True, False)
SUFFIXES = {
    PLAIN: "",
    "content_words": "_manipulated",
    "no_markers": "_no_markers",
    "function_words": "_function_words",
}


class Outcome(NamedTuple):
    key: dict[str, Any]  # the values of `SCORED`
    gold: np.ndarray
    predicted: np.ndarray


def score_cells(predictions: pd.DataFrame) -> pd.DataFrame:
    """One row per manipulation, seed and cell. Test rows never choose a setting."""
    scores = _scores(predictions)
    test, dev = scores[scores["role"] == "test"], scores[scores["role"] == "dev"]
    on_source = on_target = test
    if len(dev):
        is_source = (dev["target"] == dev["corpus"]) == (dev["protocol"] == PAIRWISE)
        on_source = test.merge(_best_setting(dev[is_source], MODEL))
        on_target = test.merge(_best_setting(dev, [*MODEL, "target"]))
    on_source = on_source.merge(_resampled_scores(predictions.merge(on_source[SCORED])))
    theirs = on_target.rename(columns={ON_SOURCE: ON_TARGET, "setting": "setting_on_target"})
    cells = on_source.merge(theirs, on=[*MODEL, "target", "role"])
    cells["source"] = cells["corpus"].mask(cells["protocol"] == LEAVE_ONE_OUT, ALL_OTHERS)
    cells["protocol"] = cells["protocol"].mask(cells["source"] == cells["target"], IN_CORPUS)
    columns = ["manipulation", "seed", *CELL, ON_SOURCE, "setting", ON_TARGET, "setting_on_target"]
    return cells[[*columns, RESAMPLED]].assign(tuned=len(dev) > 0)


def _outcomes(predictions: pd.DataFrame) -> Iterator[Outcome]:
    for key, rows in predictions.groupby(SCORED, sort=False):
        yield Outcome(
            key=dict(zip(SCORED, key, strict=True)),
            gold=rows["argument"].to_numpy(),
            predicted=rows["p_argument"].to_numpy() > 0.5,
        )


def _scores(predictions: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for outcome in _outcomes(predictions):
        confusion = confusion_matrix(outcome.gold, outcome.predicted, LABELS)
        rows.append(outcome.key | {ON_SOURCE: macro_f1(confusion)})
    return pd.DataFrame(rows)


def _resampled_scores(predictions: pd.DataFrame) -> pd.DataFrame:
    """All models meet the same resamples of a target, since they share its test rows."""
    rows = []
    for outcome in _outcomes(predictions):
        resamples = resample(len(outcome.gold), outcome.key["seed"], outcome.key["target"])
        confusions = resamples.confusions(outcome.gold, outcome.predicted, LABELS)
        rows.append(outcome.key | {RESAMPLED: macro_f1(confusions)})
    return pd.DataFrame(rows)


def _best_setting(dev: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """The lowest of the settings that share the best mean."""
    means = dev.groupby([*key, "setting"], as_index=False)[[ON_SOURCE]].mean()
    return means.loc[means.groupby(key)[ON_SOURCE].idxmax(), [*key, "setting"]]


def score_rows(cells: pd.DataFrame) -> pd.DataFrame:
    """The study's rows of the score table, in which each cell counts as a fold."""
    return summarise(_scores_by_cell(cells))


def differences(cells: pd.DataFrame) -> pd.DataFrame:
    """Each system less each other one, on the cells and seeds that both have."""
    scores = _scores_by_cell(cells)
    return paired_differences(scores.assign(tested=scores["seed"]))  # A seed draws the test rows.


def _scores_by_cell(cells: pd.DataFrame) -> pd.DataFrame:
    scores = []
    for (system, manipulation, protocol), part in cells.groupby(
        ["system", "manipulation", "protocol"], sort=False
    ):
        rows = part[["seed", RESAMPLED]].assign(
            name=" ".join(part["name"].unique()),
            corpus="study",
            protocol=f"{protocol}{SUFFIXES[str(manipulation)]}",
            system=system,
            fold=part["source"] + " to " + part["target"],
            topic=WHOLE_FOLD,
        )
        scores.append(rows.assign(metric=ON_SOURCE, value=part[ON_SOURCE]))
        if part["tuned"].any():
            scores.append(rows.assign(metric=ON_TARGET, value=part[ON_TARGET], resampled=None))
    return pd.concat(scores, ignore_index=True)
