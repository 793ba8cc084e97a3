import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from argsift_lab.evaluation.map_scores import score_map
from argsift_lab.evaluation.metrics import key_point_ari, pair_f_scores, with_decisions
from argsift_lab.evaluation.options import Tuning
from argsift_lab.evaluation.score_table import read_scores, summarise, write_scores
from argsift_lab.evaluation.thresholds import best_threshold, tune_fold
from argsift_lab.systems.core.pairs import pairs_to_score
from argsift_lab.systems.untrained.tfidf import tfidf_cosines


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=20))
def test_f_mean_is_the_macro_f1_of_both_labels(rows):
    gold, predicted = np.array(rows).T
    expected = f1_score(gold, predicted, labels=[True, False], average="macro", zero_division=0)
    assert pair_f_scores(gold, predicted)["f_mean"] == pytest.approx(expected)


def scored(role, *rows):
    columns = ["sentence_1", "sentence_2", "similar", "prediction"]
    return pd.DataFrame(rows, columns=columns).assign(role=role, topic=role)


def test_pairs_and_clusters_are_tuned_apart_and_on_dev_rows_alone():
    dev = scored(
        "dev",
        ("a", "b", True, 0.9),
        ("b", "c", True, 0.7),
        ("c", "d", False, 0.5),
        ("a", "c", None, 0.5),
        ("a", "d", None, 0.0),
        ("b", "d", None, 0.1),
    )
    curves = tune_fold(dev, Tuning(step=0.1), ["pairs", "clustered"])
    assert curves[curves["chosen"]].to_numpy().tolist() == [
        ["pairs", 0.5, 1, True],
        ["clustered", 0.2, 1, True],
    ]
    with_test = pd.concat([dev, scored("test", ("x", "y", False, 0.6))])
    pd.testing.assert_frame_equal(
        tune_fold(with_test, Tuning(step=0.1), ["pairs", "clustered"]), curves
    )


def test_smoothing_prefers_a_plateau_to_a_spike():
    scores, grid = [0, 0.9, 0, 0.7, 0.7, 0.7, 0], {"highest": 0.6, "step": 0.1}
    assert best_threshold(scores, Tuning(**grid)) == 0.1
    assert best_threshold(scores, Tuning(**grid, smoothing=0.1)) == 0.4


def test_every_pair_in_a_topic_is_scored_once():
    labelled = scored("dev", ("b", "a", True, 0), ("c", "d", False, 0)).assign(
        corpus="", protocol="", fold=0
    )
    pairs = pairs_to_score(labelled)
    assert sorted(map("".join, map(sorted, pairs["sentence_1"] + pairs["sentence_2"]))) == [
        "ab",
        "ac",
        "ad",
        "bc",
        "bd",
        "cd",
    ]
    assert pairs["similar"].count() == 2


def test_tfidf_knows_only_the_training_words():
    pairs = scored("test", ("the cheap wind", "cheap sun", 0, 0), ("the wind", "the wind", 0, 0))
    assert tfidf_cosines(pairs, ["cheap coal", "the mine"]).tolist() == pytest.approx([1, 0])


def test_scores_average_over_topics_then_folds_then_seeds():
    rows = [
        ("0", 0, "a", 0.0),
        ("0", 0, "b", 0.4),
        ("0", 1, "c", 0.6),
        ("1", 0, "a", 0.8),
        ("1", 1, "c", 0.8),
    ]
    scores = pd.DataFrame(rows, columns=["seed", "fold", "topic", "value"]).assign(resampled=None)
    table = summarise(scores.assign(name="n", corpus="c", protocol="p", system="s", metric="m"))
    assert table[["value", "folds", "seeds", "seed_values"]].to_numpy().tolist() == [
        [0.6, 2, 2, "0 1"]
    ]


def test_a_topic_never_becomes_a_formula_and_is_read_back_as_it_was(tmp_path):
    rows = pd.DataFrame({"topic": ["=1+1", "NA", "", "@home"], "value": [-0.5, 1, np.nan, 0]})
    write_scores(tmp_path / "scores.csv", rows)
    assert (
        tmp_path / "scores.csv"
    ).read_text() == "topic,value\n'=1+1,-0.5\nNA,1.0\n,\n'@home,0.0\n"
    pd.testing.assert_frame_equal(read_scores(tmp_path / "scores.csv"), rows)


def test_a_corpus_without_sides_is_judged_on_argument_or_none():
    rows = pd.DataFrame(
        {
            "label": ["argument", "none"],
            "p_pro": [0.3, 0.2],
            "p_con": [0.3, 0.2],
            "p_none": [0.4, 0.6],
        }
    )
    assert with_decisions(rows)["predicted"].tolist() == ["argument", "none"]


def test_an_argument_in_no_cluster_counts_as_its_own():
    points = pd.Series(["a", "a", "b", "c", None])
    assert key_point_ari(points, pd.Series([1, 1, None, None, 1], dtype="Int64")) == 1


def test_the_right_side_is_a_share_of_the_arguments_found():
    mapped = pd.DataFrame({"label": "pro", "predicted": ["pro", "pro", "pro", "con", "none"]})
    scores = score_map(mapped.assign(wording="ban", topic="t"))
    assert {row["metric"]: row["value"] for row in scores} == {
        "found_ban": 0.8,
        "right_side_ban": 0.75,
    }
