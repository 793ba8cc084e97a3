"""A study's cells laid out for reading. Seeds are averaged."""

import pandas as pd

from argsift_lab.reports.score_tables import CHANCE, PAPER, bracket
from argsift_lab.study_analysis.cells import (
    CELL,
    IN_CORPUS,
    LEAVE_ONE_OUT,
    ON_SOURCE,
    ON_TARGET,
    PAIRWISE,
    PLAIN,
    PROTOCOLS,
)
from argsift_lab.study_analysis.published import PAPER_MEANS
from argsift_lab.study_analysis.statistics import paired, repeated_measures_anova


def means(cells: pd.DataFrame, scores: pd.DataFrame | None = None) -> pd.DataFrame:
    """Our systems on plain text by transfer, then chance, then the paper's.

    `scores` adds the intervals.
    """
    rows = {}
    plain = cells[cells["manipulation"] == PLAIN]
    transfer = plain[plain["protocol"] == PAIRWISE].groupby("system")[ON_SOURCE].mean()
    for system in dict.fromkeys([*transfer.sort_values(ascending=False).index, *plain["system"]]):
        part = plain[plain["system"] == system]
        counts = {"targets": part["target"].nunique(), "seeds": _seed_counts(part)}
        rows[str(system)] = part.groupby("protocol")[ON_SOURCE].mean().to_dict() | counts
        if part["tuned"].any():
            tuned = part.groupby("protocol")[ON_TARGET].mean().to_dict()
            rows[f"{system}, tuned on the target"] = tuned | counts
    rows[CHANCE] = dict.fromkeys(PROTOCOLS, 0.5) | {"targets": cells["target"].nunique()}
    for system, figures in PAPER_MEANS.iterrows():
        rows[f"{PAPER}: {system}"] = figures.to_dict() | {"targets": 17, "seeds": "1"}
    table = pd.DataFrame(rows).T.reindex(columns=[*PROTOCOLS, "targets", "seeds"])
    table.insert(2, "lost in transfer", table[IN_CORPUS] - table[PAIRWISE])
    if scores is not None:
        for score in scores[scores["protocol"].isin(PROTOCOLS)].dropna(subset="low").itertuples():
            mean = table.loc[score.system, score.protocol]
            table.loc[score.system, score.protocol] = f"{mean:.3f} {bracket(score.low, score.high)}"
    return table.astype({"targets": int}).rename_axis("system").reset_index()


def _seed_counts(cells: pd.DataFrame) -> str:
    """The matrix's, and then leave-one-out's where that differs."""
    counts = cells.groupby(cells["protocol"] == LEAVE_ONE_OUT)["seed"].nunique()
    return "; leave one out: ".join(map(str, counts.unique()))


def matrix(cells: pd.DataFrame, column: str, corpora: list[str]) -> pd.DataFrame:
    """One row per source and one column per target."""
    rows = cells[cells["protocol"] != LEAVE_ONE_OUT]
    table = rows.groupby(["source", "target"])[column].mean().unstack()
    return table.reindex(index=corpora, columns=corpora)


def best_beside_published(cells: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    """Under each protocol, our best system and the paper's, on the cells that the paper has."""
    shared = cells[cells["manipulation"] == PLAIN].merge(published[CELL].drop_duplicates())
    rows = []
    for protocol, ours in shared.groupby("protocol"):
        theirs = published.merge(ours[CELL].drop_duplicates())
        our_means, their_means = (
            table.groupby("system")[ON_SOURCE].mean() for table in (ours, theirs)
        )
        rows.append(
            {
                "protocol": protocol,
                "our best": our_means.idxmax(),
                ON_SOURCE: our_means.max(),
                f"{PAPER}: best": their_means.idxmax(),
                "published": their_means.max(),
            }
        )
    return pd.DataFrame(rows)


def by_source(cells: pd.DataFrame, corpora: list[str]) -> pd.DataFrame:
    """Each system's mean on the other corpora, when it is trained on each one."""
    rows = cells[(cells["manipulation"] == PLAIN) & (cells["protocol"] == PAIRWISE)]
    theirs = rows.dropna(subset="published")
    theirs = theirs.assign(
        system=f"{PAPER}: " + theirs["published_as"], **{ON_SOURCE: theirs["published"]}
    )
    both = pd.concat([rows, theirs])
    if both.empty:
        return pd.DataFrame()
    table = both.pivot_table(ON_SOURCE, index="source", columns="system", sort=False)
    return table.reindex(corpora).rename_axis("trained on").reset_index()


def by_target(
    cells: pd.DataFrame, protocol: str, corpora: list[str], published: pd.DataFrame | None
) -> pd.DataFrame:
    """Each system's mean on each target, beside the best score of any system trained on it."""
    plain = cells[cells["manipulation"] == PLAIN]
    theirs = plain.dropna(subset="published")
    theirs = theirs.assign(
        system=f"{PAPER}: " + theirs["published_as"], **{ON_SOURCE: theirs["published"]}
    )

    def scores(rows: pd.DataFrame, wanted: str) -> pd.DataFrame:
        groups = rows[rows["protocol"] == wanted].groupby(["target", "system"], sort=False)
        return groups[ON_SOURCE].mean().unstack().reindex(corpora)

    table, best = scores(plain, protocol), scores(plain, IN_CORPUS).max(axis=1)
    if table.empty:
        return pd.DataFrame()
    table = table.assign(**{"best in corpus": best, "gap": best - table.max(axis=1)})
    if published is not None:
        table[f"{PAPER}: best in corpus"] = scores(published, IN_CORPUS).max(axis=1)
    return table.join(scores(theirs, protocol)).dropna(axis=1, how="all").reset_index()


def changes(cells: pd.DataFrame) -> pd.DataFrame:
    """The mean change under each manipulation, on the cells and seeds that also ran plain."""
    theirs = cells.dropna(subset="published")
    rows = []
    for prefix, table in [
        ("", cells),
        (f"{PAPER}: ", theirs.assign(**{ON_SOURCE: theirs["published"]})),
    ]:
        plain = table["manipulation"] == PLAIN
        for (system, kind), part in table[~plain].groupby(["system", "manipulation"], sort=False):
            both = paired(part, table[plain & (table["system"] == system)])
            change = (both["one"] - both["other"]).groupby("protocol").mean()
            name = prefix + (part["published_as"].iloc[0] if prefix else system)
            rows.append({"system": name, "manipulation": kind, **change})
    return pd.DataFrame(rows)


def anovas(cells: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """One for each set of seeds, among the systems that have run them all."""
    seeds = {system: frozenset(rows) for system, rows in cells.groupby("system")["seed"]}
    tables = {}
    for wanted in dict.fromkeys(seeds.values()):
        systems = [str(system) for system in seeds if wanted <= seeds[system]]
        table = repeated_measures_anova(
            cells[cells["system"].isin(systems) & cells["seed"].isin(wanted)]
        )
        if len(table):
            tables[f"{'; '.join(systems)}. Seeds: {', '.join(map(str, sorted(wanted)))}."] = table
    return tables
