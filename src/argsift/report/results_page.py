"""The pipeline's results as one self-contained page."""

import base64
import io
from dataclasses import dataclass
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from argsift.report.score_tables import PAPER, beside_the_paper, by_topic
from argsift.report.templating import TEMPLATES

EXAMPLE_TOPICS, EXAMPLE_SENTENCES, MOST_METRICS_ACROSS = 4, 6, 9


@dataclass(frozen=True)
class Results:
    scores: pd.DataFrame
    topic_scores: pd.DataFrame
    thresholds: pd.DataFrame
    decisions: pd.DataFrame
    clusters: pd.DataFrame


def render_results(
    results: Results, title: str, notice: str, missing: list[str], credits: dict[str, str]
) -> str:
    sections = [
        _section(results, corpus, protocol, scores) | {"credit": credits.get(corpus)}
        for (corpus, protocol), scores in results.scores.groupby(["corpus", "protocol"], sort=False)
    ]
    page = TEMPLATES.get_template("results.html")
    return page.render(title=title, notice=notice, missing=missing, sections=sections, paper=PAPER)


def _section(results: Results, corpus: str, protocol: str, scores: pd.DataFrame) -> dict[str, Any]:
    systems = dict(zip(scores["name"], scores["system"], strict=True))

    def own(table: pd.DataFrame) -> pd.DataFrame:
        rows = table[table["name"].isin(systems)]
        return rows.assign(system=rows["name"].map(systems))

    table = beside_the_paper(scores, corpus, protocol)
    is_wide = len(table.columns) > MOST_METRICS_ACROSS
    clustered = scores[scores["metric"] == "f_mean_clustered"].sort_values("value")
    best = clustered["name"].iloc[-1] if len(clustered) else None
    return {
        "corpus": corpus,
        "protocol": protocol,
        "has_paper": table.index.str.startswith(PAPER).any(),
        "scores": table.T if is_wide else table,
        "corner": "Metric" if is_wide else "System",
        "by_topic": by_topic(own(results.topic_scores)),
        "curves": _curves(own(results.thresholds)) if best else None,
        "confusions": {
            system: _confusion(rows) for system, rows in own(results.decisions).groupby("system")
        },
        "example_system": systems.get(best),
        "examples": _examples(results.clusters[results.clusters["name"] == best]),
    }


def _confusion(rows: pd.DataFrame) -> pd.DataFrame:
    labels = sorted({*rows["label"], *rows["predicted"]})
    counts = pd.crosstab(rows["label"], rows["predicted"])
    return counts.reindex(index=labels, columns=labels, fill_value=0)


def _curves(thresholds: pd.DataFrame) -> str:
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for panel, (mode, rows) in zip(panels, thresholds.groupby("mode", sort=False), strict=True):
        for system, curve in rows.groupby("system", sort=False):
            (line,) = panel.plot(curve.groupby("threshold")["f_mean"].mean(), label=system)
            chosen = curve[curve["chosen"]]
            panel.scatter(chosen["threshold"], chosen["f_mean"], color=line.get_color(), s=14)
        panel.set(title=str(mode).capitalize(), xlabel="Threshold")
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.25)
    panels[0].set_ylabel("Dev F-mean")
    image = io.BytesIO()
    # A fixed salt and no date, so that the same results give the same bytes.
    with matplotlib.rc_context({"svg.hashsalt": "argsift", "text.parse_math": False}):
        legend = panels[0].get_legend_handles_labels()
        figure.legend(*legend, loc="outside lower center", ncols=3, frameon=False)
        figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()


def _examples(clusters: pd.DataFrame) -> list[dict[str, Any]]:
    examples = []
    for topic, rows in list(clusters.groupby("topic"))[:EXAMPLE_TOPICS]:
        groups = rows.groupby(["seed", "fold", "cluster"])["sentence"]
        largest = list(groups.get_group(groups.size().idxmax()))
        examples.append(
            {"topic": topic, "size": len(largest), "sentences": largest[:EXAMPLE_SENTENCES]}
        )
    return examples
