"""Rewrite the score tables in the README and the docs from scores.csv.

A table stands between one of these marks and `<!-- end -->`:

    <!-- scores CORPUS PROTOCOL [METRIC...] -->   our scores, beside the paper's
    <!-- not-rebuilt -->                          the entries whose rows are from earlier code
    <!-- study-tests ENTRY... -->                 Feger et al.'s tests, on those entries' systems
    <!-- headline -->                             the main figure of each task
    <!-- comments -->                             the shipped models on real comments
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from argsift_lab.evaluation.score_table import read_scores
from argsift_lab.reports.published import published
from argsift_lab.reports.score_tables import beside_the_paper, bracket
from argsift_lab.reports.wording import CORPUS_NAMES, heading
from docs import study_cells

DOCS = Path(__file__).parent
BLOCK = re.compile(
    r"(?P<start><!-- (?P<mark>scores .+?|study-tests .+?|headline|not-rebuilt|comments) -->\n)"
    r".*?<!-- end -->",
    re.DOTALL,
)


class Headline(NamedTuple):
    entry: str
    metric: str
    baseline: str  # an entry
    note: str = ""


HEADLINES = [
    Headline("ukp_probe", "macro_f1", "ukp_bag_of_words"),
    Headline("ibm_deberta", "accuracy", "ibm_bag_of_words"),
    Headline("aspect_matcher", "f_mean_pairs", "aspect_tfidf"),
    Headline("aspect_matcher_neighbours", "f_mean_clustered", "aspect_tfidf", " (with neighbours)"),
    Headline("afs_across_matcher", "spearman", "afs_tfidf"),
]
PAPER_MODELS = ["BERT-base", "BERT-large"]
COMMENTS = {
    "deliberationbank": "Survey answers",
    "cofe": "Comments on proposals",
    "room_for_debate": "Newspaper comments",
}


def markdown(rows: Sequence[Sequence[str]], legend: str = "") -> str:
    """The first row is the header."""
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"{table}\n{legend}\n" if legend else table


def scores_table(scores: pd.DataFrame, corpus: str, protocol: str, *metrics: str) -> str:
    grid = beside_the_paper(scores, corpus, protocol, metrics)
    if (grid.cells["Seeds"] == "").all():
        return "Not run.\n"
    rows = [["System", *grid.cells.columns]]
    for system, *cells in grid.cells.itertuples():
        rows.append([f"**{system}**" if system == grid.ranking.winner else system, *cells])
    return markdown(rows, grid.legend)


def headline_table(scores: pd.DataFrame) -> str:
    by_entry = scores.set_index(["name", "metric"]).sort_index()
    rows = [["Task", "argsift", "Folds", "Seeds", "Simple baseline"]]
    rows[0] += [f"The paper's {model}" for model in PAPER_MODELS]
    rebuilt = []
    for line in HEADLINES:
        ours = by_entry.loc[[(line.entry, line.metric)]].iloc[0]
        baseline = by_entry.loc[[(line.baseline, line.metric)]].iloc[0]
        paper = published(ours["corpus"], ours["protocol"])
        paper = paper[(paper["metric"] == line.metric) & (paper["topic"] == "")]
        # The paper's classifiers come with and without the topic.
        theirs = paper.set_index(paper["system"].str.removesuffix(" with topic"))["value"]
        rows.append(
            [
                f"{CORPUS_NAMES[ours['corpus']]}: {heading(line.metric)}{line.note}",
                f"{ours['value']:.3f} {bracket(ours['low'], ours['high'])}",
                ours["folds"],
                ours["seeds"],
                f"{baseline['value']:.3f} ({baseline['system']})",
                *(f"{theirs[model]:.4f}" for model in PAPER_MODELS),
            ]
        )
        rebuilt.append(ours["rebuilt"] == "yes")
    legend = "Higher is better. Brackets give 95% intervals over the test rows."
    if not all(rebuilt):
        count = f"{rebuilt.count(False)} of these {len(rebuilt)} rows"
        legend += f" Earlier code produced {count}, which we have not rebuilt."
    return markdown(rows, legend)


def comments_table(scores: pd.DataFrame) -> str:
    entries = {f"shipped_{corpus}": kind for corpus, kind in COMMENTS.items()}
    shown = ["share_error", "share_error_even_guess", "no_side_none"]
    rows = [["Real comments", heading("right_position"), *map(heading, shown)]]
    for entry, kind in entries.items():
        own = scores[scores["name"] == entry].set_index("metric")
        right = own.loc["right_position"]
        rows.append(
            [
                f"{kind} ({CORPUS_NAMES[right['corpus']]})",
                f"{right['value']:.2f} {bracket(right['low'], right['high'])}",
                *(f"{own['value'][metric]:.2f}" for metric in shown),
            ]
        )
    means = scores[scores["name"].isin(entries)].groupby("metric")["value"].mean()
    rows.append(["Mean", *(f"{means[metric]:.2f}" for metric in ["right_position", *shown])])
    return markdown(rows)


def study_tests_table(scores: pd.DataFrame, *entries: str) -> str:
    systems = scores.assign(name=scores["name"].str.split()).explode("name")[["name", "system"]]
    systems = systems[systems["system"].isin(systems["system"][systems["name"].isin(entries)])]
    cells = pd.read_csv(study_cells.FILE).merge(systems.drop_duplicates())
    return markdown(list(study_cells.papers_tests(cells)))


def not_rebuilt_list(scores: pd.DataFrame) -> str:
    names = scores.loc[scores["rebuilt"] != "yes", "name"].unique()
    return (", ".join(f"`{name}`" for name in names) or "None") + ".\n"


TABLES: dict[str, Callable[..., str]] = {
    "scores": scores_table,
    "study-tests": study_tests_table,
    "headline": headline_table,
    "not-rebuilt": not_rebuilt_list,
    "comments": comments_table,
}


def with_current_tables(page: str) -> str:
    scores = read_scores(DOCS / "scores.csv")

    def current(block: re.Match[str]) -> str:
        kind, *arguments = block["mark"].split()
        return f"{block['start']}{TABLES[kind](scores, *arguments)}<!-- end -->"

    return BLOCK.sub(current, page)


def update_pages() -> None:
    for path in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        path.write_text(with_current_tables(path.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    update_pages()
