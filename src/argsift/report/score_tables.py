"""Our scores laid out beside the published ones."""

from pathlib import Path

import pandas as pd

PAPER = "Paper"
PUBLISHED = pd.read_csv(Path(__file__).with_name("reimers2019.csv"))
HEADLINE_METRICS = [
    *("macro_f1", "f_mean_pairs", "f_mean_clustered", "ari", "right_side"),
    *("spearman", "accuracy"),
]


def beside_the_paper(scores: pd.DataFrame, corpus: str, protocol: str) -> pd.DataFrame:
    """A row a system and a column a metric, as text, with our folds and seeds."""
    ours, theirs = (
        table[(table["corpus"] == corpus) & (table["protocol"] == protocol)]
        for table in (scores, PUBLISHED)
    )
    if theirs["metric"].isin(ours["metric"]).any():
        ours = ours[ours["metric"].isin(theirs["metric"])]
    rows = pd.concat([ours, theirs.assign(system=f"{PAPER}: " + theirs["system"])])
    spread = rows["sd"].map(lambda sd: "" if pd.isna(sd) else f" ± {sd:.3f}")
    cells = rows.assign(cell=rows["value"].map("{:.4f}".format) + spread)
    table = cells.pivot(index="system", columns="metric", values="cell")
    metrics = sorted(rows["metric"].unique(), key=lambda metric: metric not in HEADLINE_METRICS)
    counts = ours.groupby("system")[["folds", "seeds"]].first().astype(str)
    return table.loc[rows["system"].unique(), metrics].join(counts).fillna("")


def by_topic(topic_scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For the headline metrics, a row a topic and a column a system."""
    rows = topic_scores[topic_scores["topic"] != ""]
    metrics = [metric for metric in HEADLINE_METRICS if metric in set(rows["metric"])][:2]
    return {
        metric: rows[rows["metric"] == metric]
        .pivot_table(index="topic", columns="system", values="value")
        .map(lambda value: "" if pd.isna(value) else f"{value:.3f}")
        for metric in metrics
    }
