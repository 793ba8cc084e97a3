"""From predictions to a score for each source and target, and from those to the score table."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from argsift_lab.evaluation.bootstrap import interval, macro_f1, resample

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


def score_cells(predictions: pd.DataFrame) -> pd.DataFrame:
    """A row a manipulation, seed and cell. Test rows never choose a setting."""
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


def _outcomes(predictions: pd.DataFrame) -> Iterator[tuple[dict[str, Any], np.ndarray, np.ndarray]]:
    for key, rows in predictions.groupby(SCORED, sort=False):
        gold, guess = rows["argument"].to_numpy(), rows["p_argument"].to_numpy() > 0.5
        yield dict(zip(SCORED, key, strict=True)), gold, guess


def _scores(predictions: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        key | {ON_SOURCE: macro_f1(np.arange(len(gold))[None], gold, guess, LABELS)[0]}
        for key, gold, guess in _outcomes(predictions)
    )


def _resampled_scores(predictions: pd.DataFrame) -> pd.DataFrame:
    """All models meet the same resamples of a target, since they share its test rows."""
    draws, rows = cache(resample), []
    for key, gold, guess in _outcomes(predictions):
        drawn = draws(len(gold), key["seed"], key["target"])
        rows.append(key | {RESAMPLED: macro_f1(drawn, gold, guess, LABELS)})
    return pd.DataFrame(rows)


def _best_setting(dev: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """The lowest of the settings that share the best mean."""
    means = dev.groupby([*key, "setting"], as_index=False)[[ON_SOURCE]].mean()
    return means.loc[means.groupby(key)[ON_SOURCE].idxmax(), [*key, "setting"]]


def score_rows(cells: pd.DataFrame) -> pd.DataFrame:
    """Means over cells, then seeds, in the columns of the pipeline's score table."""
    rows = []
    for (system, manipulation, protocol), part in cells.groupby(
        ["system", "manipulation", "protocol"], sort=False
    ):
        resampled = pd.DataFrame(np.stack(list(part[RESAMPLED])), part["seed"])
        bounds = interval(resampled.groupby("seed").mean().mean())
        for metric in [ON_SOURCE, ON_TARGET] if part["tuned"].any() else [ON_SOURCE]:
            by_seed = part.groupby("seed")[metric].mean()
            rows.append(
                {
                    "corpus": "study",
                    "protocol": f"{protocol}{SUFFIXES[str(manipulation)]}",
                    "system": system,
                    "metric": metric,
                    "value": by_seed.mean(),
                    "folds": len(part) // len(by_seed),
                    "seeds": len(by_seed),
                    "seed_values": " ".join(map(str, by_seed.index)),
                    "sd": by_seed.std(),
                    "name": " ".join(part["name"].unique()),
                }
                | (bounds if metric == ON_SOURCE else {})
            )
    return pd.DataFrame(rows).round(4)
