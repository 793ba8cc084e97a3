"""A study's results as one self-contained page."""

from pathlib import Path

import numpy as np
import pandas as pd

from argsift.templating import template
from argsift_lab.reports.ranking import rank
from argsift_lab.reports.score_tables import leads
from argsift_lab.reports.study_tables import (
    PAPER,
    anovas,
    best_beside_published,
    by_source,
    by_target,
    changes,
    matrix,
    means,
)
from argsift_lab.study_analysis.cells import LEAVE_ONE_OUT, ON_SOURCE, PAIRWISE, PLAIN
from argsift_lab.study_analysis.comparability import Comparability
from argsift_lab.study_analysis.published import (
    PAPER_OVERLAPS,
    agreement,
    encoders_in,
    on_our_corpora,
)
from argsift_lab.study_analysis.statistics import manipulation_tests, shares_of_best, system_tests


def render_study(
    name: str,
    cells: pd.DataFrame,
    counts: pd.DataFrame,
    alike: Comparability,
    notices: list[str],
    scores: pd.DataFrame,
    differences: pd.DataFrame,
    published: pd.DataFrame | None,
) -> str:
    """`scores` are the study's rows of the score table, and `published` all the paper's cells."""
    corpora = list(counts.index)
    in_matrix = cells[cells["protocol"] != LEAVE_ONE_OUT]
    heat_maps = [
        {
            "system": system,
            "manipulation": manipulation,
            "open": manipulation == PLAIN and not rows["baseline"].any(),
            "ours": matrix(rows, ON_SOURCE, corpora),
            "theirs": matrix(rows, "published", corpora) if rows["published"].any() else None,
        }
        for (system, manipulation), rows in in_matrix.groupby(
            ["system", "manipulation"], sort=False
        )
    ]
    encoders = cells[~cells["baseline"]]
    in_transfer = scores[(scores["protocol"] == PAIRWISE) & (scores["metric"] == ON_SOURCE)]
    ranking = rank(in_transfer.assign(chance=0.5), differences)
    comparable = None if published is None else on_our_corpora(published, corpora)
    apart = ~np.eye(len(alike.means), dtype=bool)
    overlaps = [
        {"words": words, "mean": table.to_numpy()[apart].mean(), PAPER: PAPER_OVERLAPS[words]}
        for words, table in alike.overlaps.items()
    ]
    return template(Path(__file__).parent / "templates/study.html").render(
        name=name,
        notices=notices,
        paper=PAPER,
        means=means(cells, scores),
        ranking=ranking,
        leads=leads(ranking)
        .rename_axis("against")
        .reset_index()
        .rename(columns={"Folds compared": "cells"}),
        bests=[] if comparable is None else best_beside_published(cells, comparable),
        from_each=by_source(cells, corpora),
        agreement=agreement(cells),
        heat_maps=heat_maps,
        transfer=by_target(cells, PAIRWISE, corpora, comparable),
        joint=by_target(cells, LEAVE_ONE_OUT, corpora, comparable),
        changes=changes(cells),
        tests=_tests(encoders if encoders["system"].nunique() > 1 else cells),
        published_tests=None if published is None else _tests(encoders_in(published)),
        counts=counts.rename_axis("corpus").reset_index(),
        alike=alike,
        features=alike.means.rename_axis("corpus").reset_index(),
        overlaps=pd.DataFrame(overlaps),
    )


def _tests(all_cells: pd.DataFrame) -> dict[str, object]:
    """The paper's statistics, which cover the matrix with its diagonal."""
    cells = all_cells[all_cells["protocol"] != LEAVE_ONE_OUT]
    return {
        "shares": shares_of_best(cells),
        "anovas": anovas(cells[cells["manipulation"] == PLAIN]),
        "systems": system_tests(cells),
        "manipulations": manipulation_tests(cells),
    }
