"""Paired differences, the chance row, and when a table may call a system the best."""

import numpy as np
import pandas as pd
import pytest

from argsift_lab.evaluation.differences import identities_of_folds, paired_differences
from argsift_lab.evaluation.score_table import summarise
from argsift_lab.evaluation.scores import score_classifier
from argsift_lab.reports.score_tables import beside_the_paper, leads
from argsift_lab.study_analysis.statistics import shares_of_best

SIZE = 400
GOLD = pd.DataFrame(
    {"label": ["pro", "pro", "pro", "con"] * SIZE, "fold": np.repeat([0, 1], 2 * SIZE)}
).assign(topic="t", seen=False)


def scored(system, wrong, gold=GOLD):
    """A system that gives the other side to the rows at the places `wrong`."""
    flipped = gold["label"].map({"pro": "con", "con": "pro"})
    test = gold.assign(predicted=gold["label"].mask(gold.index.isin(wrong), flipped))
    rows = pd.DataFrame(score_classifier(test))
    rows = rows.assign(name=system, system=system, corpus="c", protocol="p", seed="0")
    return rows.assign(tested=rows["fold"].map(identities_of_folds(test)))


def grid_of(*systems, paired=True):
    rows = pd.concat(systems)
    differences = paired_differences(rows) if paired else None
    return beside_the_paper(summarise(rows), "c", "p", ["accuracy", "macro_f1"], differences)


@pytest.fixture(scope="module")
def shuffled():
    return np.random.default_rng(0).permutation(len(GOLD))


def test_a_small_lead_on_the_same_rows_is_found_only_by_pairing(shuffled):
    systems = scored("worse", shuffled[:420]), scored("better", shuffled[:400])
    grid = grid_of(*systems)
    assert list(grid.cells.index) == ["better", "worse", "Chance"]
    assert grid.ranking.winner == "better" and "Bold" in grid.legend
    lead, error = 20 / len(GOLD), 1.96 * np.sqrt(20) / len(GOLD)
    found = grid.ranking.leads.loc["worse", ["low", "difference", "high"]]
    assert list(found) == pytest.approx([lead - error, lead, lead + error], abs=0.001)
    assert grid_of(*systems, paired=False).ranking.winner is None


def test_the_same_lead_on_other_rows_is_no_win(shuffled):
    grid = grid_of(scored("one", shuffled[:400]), scored("other", shuffled[-420:]))
    assert grid.ranking.winner is None and "Bold" not in grid.legend
    assert leads(grid.ranking).loc["other", "Clearly ahead"] == "no"


def test_no_system_wins_that_does_not_beat_chance(shuffled):
    grid = grid_of(scored("even", shuffled[:800]), scored("perverse", shuffled[:1400]))
    assert grid.ranking.winner is None


def test_systems_are_paired_only_on_the_test_rows_that_they_share(shuffled):
    whole, reordered = scored("whole", shuffled[:400]), scored("reordered", [], GOLD[::-1])
    partial = scored("first (partial)", [], GOLD[GOLD["fold"] == 0])
    found = paired_differences(pd.concat([whole, reordered, partial]))
    assert "reordered" not in set(found["system"]) and set(found["folds"]) == {1}
    assert list(grid_of(partial, whole).cells.index) == ["whole", "first (partial)", "Chance"]


def test_chance_is_what_guessing_scores():
    guesses = np.flatnonzero(np.random.default_rng(0).random(len(GOLD)) < 0.5)
    table = summarise(scored("guess", guesses)).set_index("metric").dropna(subset="chance")
    assert table["chance"].to_dict() == pytest.approx(
        {"accuracy": 0.5, "macro_f1": (0.6 + 1 / 3) / 2}, abs=1e-4
    )
    assert table["chance"].between(table["low"], table["high"]).all()


def test_a_tie_shares_a_best_result_and_a_cell_that_one_lacks_does_not_count():
    cells = pd.DataFrame(
        {"system": list("xyxyx"), "target": list("aabbc"), "macro_f1": [0.6, 0.5, 0.7, 0.7, 0.9]}
    ).assign(source="s", protocol="pairwise", manipulation="plain", seed=0)
    assert shares_of_best(cells).to_numpy().tolist() == [["x", 0.75, 2], ["y", 0.25, 2]]
