"""Rewrite the score tables in the docs from scores.csv.

A table stands between `<!-- scores CORPUS PROTOCOL [METRIC...] -->` and `<!-- end -->`.
"""

import re
from pathlib import Path

import pandas as pd

from argsift.report.score_tables import beside_the_paper

DOCS = Path(__file__).parent
BLOCK = re.compile(r"(<!-- scores (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def markdown_table(corpus: str, protocol: str, *metrics: str) -> str:
    table = beside_the_paper(pd.read_csv(DOCS / "scores.csv"), corpus, protocol)
    if (table["folds"] == "").all():
        return "Not run.\n"
    if metrics:
        table = table[[*metrics, "folds", "seeds"]]
    rows = [["System", *table.columns], ["---"] * (len(table.columns) + 1)]
    rows += [[system, *cells] for system, *cells in table.itertuples()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def with_current_tables(page: str) -> str:
    return BLOCK.sub(lambda found: found[1] + markdown_table(*found[2].split()) + found[3], page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(with_current_tables(path.read_text(encoding="utf-8")), encoding="utf-8")
