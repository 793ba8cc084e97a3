"""Rewrite the score tables in the docs from scores.csv.

A table stands between `<!-- scores CORPUS PROTOCOL [METRIC...] -->` and `<!-- end -->`.
Under `<!-- not-run CORPUS PROTOCOL -->`, it lists the paper's systems that have no score.
"""

import re
from pathlib import Path

import pandas as pd

from argsift_lab.reports.published import not_run
from argsift_lab.reports.score_tables import beside_the_paper

DOCS = Path(__file__).parent
BLOCK = re.compile(r"(<!-- (scores|not-run) (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def markdown_table(kind: str, corpus: str, protocol: str, *metrics: str) -> str:
    scores = pd.read_csv(DOCS / "scores.csv")
    if kind == "not-run":
        table = not_run(scores, corpus, protocol).rename_axis("Not run")
    else:
        table = beside_the_paper(scores, corpus, protocol, metrics).rename_axis("System")
        if (table["folds"] == "").all():
            return "Not run.\n"
    rows = [[table.index.name, *table.columns], ["---"] * (len(table.columns) + 1)]
    rows += [[system, *cells] for system, *cells in table.itertuples()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def with_current_tables(page: str) -> str:
    return BLOCK.sub(
        lambda found: found[1] + markdown_table(found[2], *found[3].split()) + found[4], page
    )


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(with_current_tables(path.read_text(encoding="utf-8")), encoding="utf-8")
