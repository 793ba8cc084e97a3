"""Our scores laid out beside the published ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from argsift_lab.reports.published import published
from argsift_lab.reports.wording import better, heading, which_way

PAPER = "Paper"
HEADLINE_METRICS = [
    *("macro_f1", "f_mean_pairs", "f_mean_clustered", "ari", "right_side"),
    *("spearman", "accuracy"),
]
FURTHER_CLUSTERINGS = [
    *("f_mean_pairs", "f_mean_clustered", "f_mean_kmeans", "f_mean_dbscan"),
    *("f_mean_overlapping", "clusters_each_overlapping"),
]
UNSEEN = "macro_f1_unseen"


@dataclass(frozen=True)
class ScoreGrid:
    cells: pd.DataFrame  # as text: one row per system, and columns headed in words
    metrics: list[str]
    best: list[str]  # our systems that lead on the first metric, if there is a choice

    @property
    def legend(self) -> str:
        marked = f"Bold marks our best by “{heading(self.metrics[0])}”." if self.best else ""
        return f"{which_way(self.metrics)} {marked}".strip()


def beside_the_paper(
    scores: pd.DataFrame, corpus: str, protocol: str, metrics: Sequence[str] = ()
) -> ScoreGrid:
    """With no `metrics`, those that the paper gives; if it gives none, all of ours."""
    ours = scores[(scores["corpus"] == corpus) & (scores["protocol"] == protocol)]
    theirs = _as_the_papers(published(corpus, protocol).query("topic == ''"))
    if not metrics:
        source = theirs if theirs["metric"].isin(ours["metric"]).any() else ours
        metrics = sorted(source["metric"].unique(), key=lambda name: name not in HEADLINE_METRICS)
    if not set(metrics) <= set(theirs["metric"]):
        theirs = theirs.head(0)
    if "macro_f1" in metrics and UNSEEN not in metrics:
        metrics = [*metrics, UNSEEN]
    rows = pd.concat([ours, theirs])
    rows = rows[rows["metric"].isin(metrics)]
    shown = [metric for metric in metrics if metric in set(rows["metric"])]
    rows = rows.assign(cell=[score_cell(row) for _, row in rows.iterrows()])
    cells = rows.pivot(index="system", columns="metric", values="cell")
    cells = cells.loc[rows["system"].unique(), shown].rename(columns=heading)
    counts = ours.groupby("system")[["folds", "seeds"]].first().astype(str)
    counts.columns = ["Cells" if corpus == "study" else "Folds", "Seeds"]
    return ScoreGrid(cells.join(counts).fillna(""), shown, _best(ours, shown[0]) if shown else [])


def score_cell(score: pd.Series) -> str:
    if score["metric"].startswith("transitivity"):
        return f"{score['value']:,.0f}"
    cell = f"{score['value']:.4f}"
    if pd.notna(score["sd"]):
        cell += f" ± {score['sd']:.3f}"
    return cell if pd.isna(score["low"]) else f"{cell} {bracket(score['low'], score['high'])}"


def bracket(low: float, high: float) -> str:
    return f"[{low:.3f},\N{NO-BREAK SPACE}{high:.3f}]"


def by_topic(topic_scores: pd.DataFrame, corpus: str, protocol: str) -> dict[str, pd.DataFrame]:
    """For the headline metrics or the paper's, one row per system and one column per topic."""
    theirs = _as_the_papers(published(corpus, protocol).query("topic != ''"))
    rows = pd.concat([topic_scores[topic_scores["topic"] != ""], theirs])
    headline = [metric for metric in HEADLINE_METRICS if metric in set(rows["metric"])][:2]
    tables = {}
    for metric in list(theirs["metric"].unique()) or headline:
        own = rows[rows["metric"] == metric]
        table = own.pivot_table(index="system", columns="topic", values="value", sort=False)
        tables[heading(metric)] = table.map(lambda value: "" if pd.isna(value) else f"{value:.4f}")
    return tables


def _best(ours: pd.DataFrame, metric: str) -> list[str]:
    """A run on only some folds is not compared."""
    rows = ours[(ours["metric"] == metric) & ~ours["system"].str.contains("(partial)", regex=False)]
    if len(rows) < 2 or better(metric) is None:
        return []
    best = rows["value"].max() if better(metric) == "higher" else rows["value"].min()
    return list(rows.loc[rows["value"] == best, "system"])


def _as_the_papers(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(system=f"{PAPER}: " + rows["system"])
