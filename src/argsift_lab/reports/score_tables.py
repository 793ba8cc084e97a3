"""Our scores laid out beside the published ones."""

from collections.abc import Sequence

import pandas as pd

from argsift_lab.reports.published import published

PAPER = "Paper"
HEADLINE_METRICS = [
    *("macro_f1", "f_mean_pairs", "f_mean_clustered", "ari", "right_side"),
    *("spearman", "accuracy"),
]
FURTHER_CLUSTERINGS = [
    *("f_mean_pairs", "f_mean_clustered", "f_mean_kmeans", "f_mean_dbscan"),
    *("f_mean_overlapping", "clusters_each_overlapping"),
]


def beside_the_paper(
    scores: pd.DataFrame, corpus: str, protocol: str, metrics: Sequence[str] = ()
) -> pd.DataFrame:
    """A row a system and a column a metric, as text, with our folds and seeds.

    With no `metrics`, those that the paper gives; if it gives none, all of ours.
    """
    ours = scores[(scores["corpus"] == corpus) & (scores["protocol"] == protocol)]
    theirs = _as_the_papers(published(corpus, protocol).query("topic == ''"))
    if not metrics:
        source = theirs if theirs["metric"].isin(ours["metric"]).any() else ours
        metrics = sorted(source["metric"].unique(), key=lambda name: name not in HEADLINE_METRICS)
    if not set(metrics) <= set(theirs["metric"]):
        theirs = theirs.head(0)
    rows = pd.concat([ours, theirs])
    rows = rows[rows["metric"].isin(metrics)]
    cells = rows.assign(cell=[_cell(row) for _, row in rows.iterrows()])
    table = cells.pivot(index="system", columns="metric", values="cell")
    table = table.loc[rows["system"].unique(), [name for name in metrics if name in table]]
    return table.join(ours.groupby("system")[["folds", "seeds"]].first().astype(str)).fillna("")


def _cell(score: pd.Series) -> str:
    if score["metric"].startswith("transitivity"):
        return f"{score['value']:,.0f}"
    spread = "" if pd.isna(score["sd"]) else f" ± {score['sd']:.3f}"
    has_interval = pd.notna(score["low"])
    interval = (
        f" [{score['low']:.3f},\N{NO-BREAK SPACE}{score['high']:.3f}]" if has_interval else ""
    )
    return f"{score['value']:.4f}{spread}{interval}"


def by_topic(topic_scores: pd.DataFrame, corpus: str, protocol: str) -> dict[str, pd.DataFrame]:
    """For the headline metrics or the paper's, a row a system and a column a topic."""
    theirs = _as_the_papers(published(corpus, protocol).query("topic != ''"))
    rows = pd.concat([topic_scores[topic_scores["topic"] != ""], theirs])
    headline = [metric for metric in HEADLINE_METRICS if metric in set(rows["metric"])][:2]
    return {
        metric: rows[rows["metric"] == metric]
        .pivot_table(index="system", columns="topic", values="value", sort=False)
        .map(lambda value: "" if pd.isna(value) else f"{value:.4f}")
        for metric in list(theirs["metric"].unique()) or headline
    }


def _as_the_papers(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(system=f"{PAPER}: " + rows["system"])
