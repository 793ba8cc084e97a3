"""Write the results page."""

import json
from pathlib import Path

import pandas as pd

from argsift.corpora.catalogue import CATALOGUE
from argsift.files import write_text
from argsift.report.results_page import Results, render_results
from stages.script import params, run


def main(folder: Path, out: Path) -> None:
    def read_csv(name: str) -> pd.DataFrame:
        numbers = {"value": float, "sd": float}
        rows = pd.read_csv(folder / name, dtype=str, keep_default_na=False, na_values={"sd": [""]})
        return rows.astype({column: numbers[column] for column in numbers if column in rows})

    results = Results(
        scores=read_csv("scores.csv"),
        topic_scores=read_csv("topic_scores.csv"),
        thresholds=pd.read_parquet(folder / "thresholds.parquet"),
        decisions=read_csv("plots/confusion.csv"),
        clusters=pd.read_parquet(folder / "clusters.parquet"),
    )
    plan = pd.DataFrame(json.loads((folder / "plan.json").read_text(encoding="utf-8")))
    missing = [
        f"Missing, so not run: {', '.join(runs['system'].unique())}.\n"
        + CATALOGUE[corpus].steps(Path("data/raw") / corpus)
        for corpus, runs in plan[~plan["name"].isin(results.scores["name"])].groupby("corpus")
    ]
    credits = {name: corpus.credit for name, corpus in CATALOGUE.items()}
    page = params("report")
    write_text(
        out, render_results(results, page["title"], page.get("notice", ""), missing, credits)
    )


if __name__ == "__main__":
    run(main)
