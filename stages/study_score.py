"""Score a study's runs, set them beside the published cells, and write its page."""

import json
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from argsift.storage.files import write_text
from argsift_lab.evaluation.score_table import write_scores
from argsift_lab.reports.study_page import render_study
from argsift_lab.study.entries import Study, StudyBaseline, StudyRun
from argsift_lab.study_analysis.cells import RESAMPLED, differences, score_cells, score_rows
from argsift_lab.study_analysis.comparability import compare_corpora
from argsift_lab.study_analysis.published import agreement, beside_published, read_published
from argsift_lab.tables import EXTRA
from stages.script import entry, params, run
from stages.study_schema import entries, predictions_file


def main(name: str, data: Path, out: Path) -> None:
    study, cells = entry(Study, f"studies.{name}"), study_cells(name)
    scores, leads = score_rows(cells), differences(cells)
    cells = cells.drop(columns=RESAMPLED)
    drawn = json.loads((data / "draws.json").read_bytes())
    described = json.loads((data / "features.json").read_bytes())
    notices = [params("report").get("notice"), *drawn["notices"], *described["notices"]]

    file = study.published_file
    published = read_published(file) if file and file.is_file() else None
    if published is not None:
        compared = beside_published(cells, published)
    else:
        compared = cells.assign(published=float("nan"))
        if study.published or cells["published_as"][~cells["baseline"]].any():
            notices.append(
                f"The paper's cells were not found{f' at {file}' if study.published else ''}. "
                f"To compare with them, set studies.{name}.published to their file."
            )
            print(notices[-1])

    draws = pd.read_parquet(data / "draws.parquet")
    draws = draws[draws["role"] != EXTRA]
    features = pd.read_parquet(data / "features.parquet").set_index("sentence")
    alike = compare_corpora(draws[draws["seed"] == study.draw.seeds[0]], features)
    counts = pd.DataFrame(drawn["counts"]).T
    page = render_study(
        name, compared, counts, alike, list(filter(None, notices)), scores, leads, published
    )
    tables = {
        "scores": scores,
        "differences": leads,
        "cells": cells,
        "agreement": agreement(compared),
    }
    for table, rows in tables.items():
        rounded = rows.round({column: 4 for column in rows if not column.startswith("setting")})
        write_scores(out / f"{table}.csv", rounded)
    write_text(out / "report.html", page)


def study_cells(name: str, only: Collection[str] | None = None) -> pd.DataFrame:
    """The scored cells of a study's runs, or of `only` some of them."""
    study = entry(Study, f"studies.{name}")
    suffix = ", split by document" if study.draw.split == "document" else ""
    suffix += " (extra data)" if study.draw.extra else ""
    cells = [
        score_cells(pd.read_parquet(predictions_file(key, planned))).assign(
            name=key,
            system=_label(planned, key, study) + suffix,
            baseline=isinstance(planned, StudyBaseline),
            published_as=planned.published_as or "",
        )
        for _, key, planned in entries(params())
        if planned.study == name and (only is None or key in only)
    ]
    return pd.concat(cells, ignore_index=True)


def _label(run: StudyBaseline | StudyRun, name: str, study: Study) -> str:
    """A tree on fewer features than the paper's is another system."""
    is_tree = isinstance(run, StudyBaseline) and run.model == "decision_tree"
    return run.label(name) + (" on 5 features" if is_tree and study.features == "basic" else "")


if __name__ == "__main__":
    run(main)
