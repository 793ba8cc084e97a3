"""The pipeline's results as one self-contained page."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from argsift.templating import template
from argsift_lab.reports.published import not_run, published
from argsift_lab.reports.results_plots import MODES, learning_curves, threshold_curves
from argsift_lab.reports.score_tables import (
    CHANCE,
    FURTHER_CLUSTERINGS,
    PAPER,
    beside_the_paper,
    by_topic,
    leads,
)
from argsift_lab.reports.wording import CORPUS_NAMES, PROTOCOLS, TASKS, glossary

EXAMPLE_TOPICS, EXAMPLE_SENTENCES, MOST_METRICS_ACROSS = 4, 6, 9
PAIR_METRICS = [f"f_{of}_{mode}" for mode in MODES for of in ("mean", "sim", "dissim")]


@dataclass(frozen=True)
class Results:
    scores: pd.DataFrame
    differences: pd.DataFrame
    topic_scores: pd.DataFrame
    thresholds: pd.DataFrame
    decisions: pd.DataFrame
    clusters: pd.DataFrame
    tasks: dict[str, str]  # by entry
    studies: list[str]  # each has a page of its own


def render_results(
    results: Results, title: str, notice: str, missing: list[str], credits: dict[str, str]
) -> str:
    sections = [
        _section(results, corpus, protocol, scores) | {"credit": credits.get(corpus)}
        for (corpus, protocol), scores in results.scores.groupby(["corpus", "protocol"], sort=False)
    ]
    page = template(Path(__file__).parent / "templates/results.html")
    return page.render(
        title=title,
        notice=notice,
        missing=missing,
        sections=sections,
        studies=results.studies,
        paper=PAPER,
        chance=CHANCE,
    )


def _section(results: Results, corpus: str, protocol: str, scores: pd.DataFrame) -> dict[str, Any]:
    systems = dict(zip(scores["name"], scores["system"], strict=True))

    def own(table: pd.DataFrame) -> pd.DataFrame:
        rows = table[table["name"].isin(systems)]
        return rows.assign(system=rows["name"].map(systems))

    clustered = scores[scores["metric"] == "f_mean_clustered"].sort_values("value")
    is_curve, theirs = protocol == "learning_curve", published(corpus, protocol)
    best = clustered["name"].iloc[-1] if len(clustered) and not is_curve else None
    is_tuned = best in set(results.thresholds["name"])
    grid = beside_the_paper(
        scores, corpus, protocol, PAIR_METRICS if is_tuned else (), results.differences
    )
    clusterings = (
        beside_the_paper(scores, corpus, protocol, FURTHER_CLUSTERINGS) if is_tuned else None
    )
    has_curve = is_curve and (scores["metric"] == "f_mean_pairs").any()
    curve = pd.concat([scores, theirs.assign(system=f"{PAPER}: " + theirs["system"])])
    return {
        "corpus": CORPUS_NAMES.get(corpus, corpus),
        "task": TASKS[results.tasks[scores["name"].iloc[0]]],
        "protocol": PROTOCOLS.get(protocol, protocol.replace("_", " ")),
        "has_paper": grid.cells.index.str.startswith(PAPER).any(),
        "grid": grid,
        "leads": leads(grid.ranking),
        "is_wide": len(grid.cells.columns) > MOST_METRICS_ACROSS,
        "glossary": glossary(grid.metrics),
        "title": theirs["title"].max() if len(theirs) else None,
        "not_run": not_run(scores, corpus, protocol),
        "learning_curves": learning_curves(curve) if has_curve else None,
        "clusterings": clusterings,
        "by_topic": by_topic(own(results.topic_scores), corpus, protocol),
        "curves": threshold_curves(own(results.thresholds)) if is_tuned else None,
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


def _examples(clusters: pd.DataFrame) -> list[dict[str, Any]]:
    examples = []
    for topic, rows in list(clusters.groupby("topic"))[:EXAMPLE_TOPICS]:
        groups = rows.groupby(["seed", "fold", "cluster"])["sentence"]
        largest = list(groups.get_group(groups.size().idxmax()))
        examples.append(
            {"topic": topic, "size": len(largest), "sentences": largest[:EXAMPLE_SENTENCES]}
        )
    return examples
