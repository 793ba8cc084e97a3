"""Write the results page."""

from pathlib import Path

import pandas as pd

from argsift.storage.files import write_text
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.evaluation.score_table import read_scores
from argsift_lab.reports.results_page import Results, render_results
from stages.runs import read_plan, study_names
from stages.schema import Report
from stages.script import entry, run


def main(folder: Path, out: Path) -> None:
    plan = pd.DataFrame(read_plan(folder / "plan.json"))
    scores = read_scores(folder / "scores.csv")
    results = Results(
        scores=scores[scores["name"].isin(plan["name"])],
        differences=read_scores(folder / "differences.csv"),
        topic_scores=read_scores(folder / "topic_scores.csv"),
        thresholds=pd.read_parquet(folder / "thresholds.parquet"),
        decisions=read_scores(folder / "plots/confusion.csv"),
        clusters=pd.read_parquet(folder / "clusters.parquet"),
        tasks=dict(zip(plan["name"], plan["task"], strict=True)),
        studies=study_names(folder),
    )
    unscored = plan[~plan["name"].isin(results.scores["name"]) & (plan["task"] != "labels")]
    missing = []
    for corpus, runs in unscored.groupby("corpus"):
        systems = f"Missing, so not run on {corpus}: {', '.join(runs['system'].unique())}.\n"
        if pd.read_parquet(f"data/prepared/{corpus}.parquet").empty and corpus in CATALOGUE:
            missing.append(systems + CATALOGUE[corpus].steps(Path("data/raw") / corpus))
        else:
            missing.append(systems + "STATUS.txt in each folder of data/embedders says what to do.")
    credits = {name: corpus.credit for name, corpus in CATALOGUE.items()}
    page = entry(Report, "report")
    write_text(out, render_results(results, page.title, page.notice, missing, credits))


if __name__ == "__main__":
    run(main)
