"""Our scores laid out beside the published ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from argsift_lab.reports.published import published
from argsift_lab.reports.ranking import PARTIAL, Ranking, rank
from argsift_lab.reports.wording import heading, which_way

PAPER, CHANCE = "Paper", "Chance"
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
    ranking: Ranking  # of our systems, by the first metric

    @property
    def legend(self) -> str:
        sentences = [which_way(self.metrics)]
        if self.ranking.winner:
            first = heading(self.metrics[0])
            sentences.append(f"Bold marks a clear lead in “{first}” over our other systems.")
        return " ".join(filter(None, sentences))


def beside_the_paper(
    scores: pd.DataFrame,
    corpus: str,
    protocol: str,
    metrics: Sequence[str] = (),
    differences: pd.DataFrame | None = None,
) -> ScoreGrid:
    """Our systems from the best down, then chance, then the paper's.

    With no `metrics`, it shows those that the paper gives or, if it gives none, all of ours.
    """
    ours = scores[(scores["corpus"] == corpus) & (scores["protocol"] == protocol)]
    theirs = _as_the_papers(published(corpus, protocol).query("topic == ''"))
    if not metrics:
        source = theirs if theirs["metric"].isin(ours["metric"]).any() else ours
        metrics = sorted(source["metric"].unique(), key=lambda name: name not in HEADLINE_METRICS)
    if not set(metrics) <= set(theirs["metric"]):
        theirs = theirs.head(0)
    if "macro_f1" in metrics and UNSEEN not in metrics:
        metrics = [*metrics, UNSEEN]
    rows = pd.concat([ours, _chance(ours), theirs])
    rows = rows[rows["metric"].isin(metrics)]
    shown = [metric for metric in metrics if metric in set(rows["metric"])]
    first = ours[ours["metric"].isin(shown[:1])]
    order = list(rows["system"].unique())
    if protocol == "learning_curve":
        # Its rows are one system with more and more data, in their order.
        ranking = rank(first.head(0))
    else:
        ranking = rank(first, differences)
        quoted = theirs[theirs["metric"].isin(shown[:1])].sort_values("value", ascending=False)
        unranked = [system for system in order if not system.startswith(PAPER)]
        order = list(dict.fromkeys([*ranking.systems, *unranked, *quoted["system"], *order]))
    rows = rows.assign(cell=[score_cell(row) for _, row in rows.iterrows()])
    cells = rows.pivot(index="system", columns="metric", values="cell")
    cells = cells.loc[order, shown].rename(columns=heading)
    counts = ours.groupby("system")[["folds", "seeds"]].first().astype(str)
    counts.columns = ["Cells" if corpus == "study" else "Folds", "Seeds"]
    return ScoreGrid(cells.join(counts).fillna(""), shown, ranking)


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


def leads(ranking: Ranking) -> pd.DataFrame:
    """The first system's lead over each other one, as text."""
    rows = {
        str(system): {
            "Lead": f"{lead['difference']:+.4f} {bracket(lead['low'], lead['high'])}",
            "Folds compared": int(lead["folds"]),
            "Clearly ahead": "yes" if lead["low"] > 0 else "no",
        }
        for system, lead in ranking.leads.iterrows()
    }
    return pd.DataFrame(rows).T


def _chance(ours: pd.DataFrame) -> pd.DataFrame:
    """One row per metric, from a run on all folds if there is one."""
    known = ours.dropna(subset="chance")
    is_partial = known["system"].str.contains(PARTIAL, regex=False)
    known = (known if is_partial.all() else known[~is_partial]).drop_duplicates("metric")
    return pd.DataFrame({"system": CHANCE, "metric": known["metric"], "value": known["chance"]})


def _as_the_papers(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(system=f"{PAPER}: " + rows["system"])
