"""A study's results as one self-contained page."""

from pathlib import Path

import numpy as np
import pandas as pd

from argsift.templating import template
from argsift_lab.reports.study_tables import (
    PAPER,
    anovas,
    best_in_transfer,
    by_source,
    by_target,
    changes,
    matrix,
    means,
)
from argsift_lab.study_analysis.cells import LEAVE_ONE_OUT, ON_SOURCE, PAIRWISE, PLAIN
from argsift_lab.study_analysis.comparability import Comparability
from argsift_lab.study_analysis.published import PAPER_OVERLAPS, agreement
from argsift_lab.study_analysis.statistics import manipulation_tests, system_tests


def render_study(
    name: str,
    cells: pd.DataFrame,
    counts: pd.DataFrame,
    alike: Comparability,
    notices: list[str],
    scores: pd.DataFrame | None = None,
) -> str:
    """`scores` are the study's rows of the score table, which have its intervals."""
    corpora = list(counts.index)
    in_matrix = cells[cells["protocol"] != LEAVE_ONE_OUT]
    encoders = in_matrix[~in_matrix["baseline"]]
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
        best=best_in_transfer(cells),
        from_each=by_source(cells, corpora),
        agreement=agreement(cells),
        heat_maps=heat_maps,
        transfer=by_target(cells, PAIRWISE, corpora),
        joint=by_target(cells, LEAVE_ONE_OUT, corpora),
        changes=changes(cells),
        anovas=anovas(encoders[encoders["manipulation"] == PLAIN]),
        system_tests=system_tests(encoders),
        manipulation_tests=manipulation_tests(encoders),
        counts=counts.rename_axis("corpus").reset_index(),
        alike=alike,
        features=alike.means.rename_axis("corpus").reset_index(),
        overlaps=pd.DataFrame(overlaps),
    )
