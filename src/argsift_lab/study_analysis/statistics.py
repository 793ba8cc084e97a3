"""The paper's tests. The subject of each is a cell: one source with one target."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.linalg import helmert
from scipy.special import fdtrc, stdtr

from argsift_lab.study_analysis.cells import CELL, ON_SOURCE, PLAIN

NO_VARIANCE = 1e-20


def repeated_measures_anova(cells: pd.DataFrame) -> pd.DataFrame:
    """Seed by system, on the cells that all have, with Greenhouse and Geisser's correction."""
    wide = cells.pivot(index=CELL, columns=["seed", "system"], values=ON_SOURCE).dropna()
    seeds, systems = cells["seed"].nunique(), cells["system"].nunique()
    of_seeds, of_systems = helmert(seeds, full=True), helmert(systems, full=True)
    effects = {
        "system": np.kron(of_seeds[:1], of_systems[1:]),
        "seed": np.kron(of_seeds[1:], of_systems[:1]),
        "seed × system": np.kron(of_seeds[1:], of_systems[1:]),
    }
    rows = []
    for effect, contrasts in effects.items():
        scores = wide.sort_index(axis=1).to_numpy() @ contrasts.T
        subjects, df = scores.shape
        if not df or subjects < 2 or scores.var(axis=0).sum() < NO_VARIANCE:
            continue
        residuals = scores - scores.mean(axis=0)
        scatter = residuals.T @ residuals
        explained, error = subjects * np.square(scores.mean(axis=0)).sum(), np.trace(scatter)
        df_error = df * (subjects - 1)
        f = (explained / df) / (error / df_error)
        epsilon = error**2 / (df * np.square(scatter).sum())
        rows.append(
            {
                "effect": effect,
                "F": f,
                "df": df,
                "df_error": df_error,
                "epsilon": epsilon,
                "p": fdtrc(epsilon * df, epsilon * df_error, f),
                "partial_eta_squared": explained / (explained + error),
            }
        )
    return pd.DataFrame(rows)


def system_tests(cells: pd.DataFrame) -> pd.DataFrame:
    """Each system against each other one, on plain text."""
    systems = dict(list(cells[cells["manipulation"] == PLAIN].groupby("system", sort=False)))
    return _paired_tests(
        [
            ({"system": one, "against": other}, systems[one], systems[other])
            for one, other in combinations(systems, 2)
        ]
    )


def manipulation_tests(cells: pd.DataFrame) -> pd.DataFrame:
    """Each system under each manipulation against itself on plain text."""
    plain = cells["manipulation"] == PLAIN
    return _paired_tests(
        [
            (
                {"system": system, "manipulation": kind},
                rows,
                cells[plain & (cells["system"] == system)],
            )
            for (system, kind), rows in cells[~plain].groupby(
                ["system", "manipulation"], sort=False
            )
        ]
    )


def shares_of_best(cells: pd.DataFrame) -> pd.DataFrame:
    """In what share of the cells each system is the best, on plain text. A tie is shared.

    Only the cells and seeds that every system has are counted.
    """
    plain = cells[cells["manipulation"] == PLAIN]
    wide = plain.pivot(index=["seed", *CELL], columns="system", values=ON_SOURCE).dropna()
    if wide.empty or len(wide.columns) < 2:
        return pd.DataFrame()
    is_best = wide.eq(wide.max(axis=1), axis=0)
    shares = is_best.div(is_best.sum(axis=1), axis=0).mean().sort_values(ascending=False)
    return shares.rename("share of best").reset_index().assign(cells=len(wide))


def paired(one: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """For each cell that both have, the two means over the seeds that both have."""
    both = one.merge(other, on=["seed", *CELL])
    means = both.groupby(CELL)[[f"{ON_SOURCE}_x", f"{ON_SOURCE}_y"]].mean()
    return means.set_axis(["one", "other"], axis=1)


def _paired_tests(
    pairs: list[tuple[dict[str, object], pd.DataFrame, pd.DataFrame]],
) -> pd.DataFrame:
    """Two-sided t-tests, with Bonferroni's correction over all of them, and Cohen's d."""
    rows = []
    for names, one, other in pairs:
        scores = paired(one, other)
        differences = scores["one"] - scores["other"]
        if len(scores) > 1 and differences.var() > NO_VARIANCE:
            mean, df = differences.mean(), len(scores) - 1
            t, d = mean / differences.sem(), mean / np.sqrt(scores.var().mean())
            p = 2 * stdtr(df, -abs(t))
            rows.append(names | {"difference": mean, "t": t, "df": df, "p": p, "d": d})
    table = pd.DataFrame(rows)
    return table.assign(p=np.minimum(table["p"] * len(table), 1)) if rows else table
