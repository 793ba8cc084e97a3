"""Overlapping and other clusterings, intervals, transitivity and human performance."""

import tracemalloc

import krippendorff
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score, f1_score

from argsift.crowd.options import VoteOptions
from argsift.scoring import bootstrap
from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.corpora.readers import READERS
from argsift_lab.corpora.splits import Split, split_corpus
from argsift_lab.evaluation import resampled_metrics
from argsift_lab.evaluation.decision import with_tuned_weight
from argsift_lab.evaluation.human_performance import alphas, share_a_cluster, split_half_scores
from argsift_lab.evaluation.linkage import Dendrogram, overlapping
from argsift_lab.evaluation.metrics import calibration_error, extended_b_cubed, with_decisions
from argsift_lab.evaluation.other_clusterings import dbscan, kmeans
from argsift_lab.evaluation.score_table import summarise
from argsift_lab.evaluation.scores import score_classifier
from argsift_lab.evaluation.transitivity import transitivity
from argsift_lab.systems.core.protocol import System
from argsift_lab.systems.core.running import predict_fold

GRADES = {"no": 0, "some": 0.7, "high": 1}
SEEDS = st.integers(0, 999)


def cosines(vectors):
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors @ vectors.T


def test_an_argument_between_two_points_joins_both_and_does_not_merge_them():
    similarities = cosines(np.array([[1, 0], [1, 0], [0, 1], [0, 1], [1, 0.9]]))
    members = overlapping(similarities, Dendrogram(similarities).cut(0.5), 0.5)
    assert members.astype(int).tolist() == [[1, 0], [1, 0], [0, 1], [0, 1], [1, 1]]


@given(SEEDS, st.floats(-0.5, 0.9))
def test_further_clusters_are_the_nearest_two_above_the_threshold(seed, threshold):
    similarities = cosines(np.random.default_rng(seed).normal(size=(15, 4)))
    clusters = Dendrogram(similarities).cut(threshold)
    for item, members in enumerate(overlapping(similarities, clusters, threshold)):
        means = pd.Series(similarities[item]).groupby(clusters).mean().drop(clusters[item])
        expected = {clusters[item], *means[means > threshold].nlargest(2).index}
        assert set(np.flatnonzero(members)) == expected


@pytest.mark.parametrize(("cluster", "setting"), [(kmeans, 0.4), (dbscan, 0.8)])
def test_the_other_clusterings_find_plain_groups_and_leave_outliers_apart(cluster, setting):
    groups = np.array([0, 0, 0, 0, 1, 1, 1, 1, 2, 3])
    vectors = np.eye(4)[groups] + np.random.default_rng(0).normal(0, 0.03, (10, 4))
    assert adjusted_rand_score(groups, cluster(cosines(vectors), setting)) == 1


def test_extended_b_cubed_punishes_a_missed_overlap_in_recall_alone():
    gold = np.array([[1, 0], [1, 1], [0, 1]], bool)
    assert extended_b_cubed(gold, gold)["b_cubed_f"] == 1
    scores = extended_b_cubed(gold, np.array([[1, 0], [1, 0], [0, 1]], bool))
    assert scores["b_cubed_precision"] == 1
    assert scores["b_cubed_recall"] == pytest.approx((1 + 1.5 / 3 + 1 / 2) / 3)


def drawing(rows):
    class Fixed(bootstrap.Resamples):
        def apply(self, statistic):
            return statistic(rows[None])

    return Fixed(len(rows), 0)


@pytest.mark.parametrize("size", [1, 7, 333])
def test_blocks_draw_what_one_draw_would(size, monkeypatch):
    monkeypatch.setattr(bootstrap, "DRAWS_PER_BLOCK", 1000)
    whole = np.random.default_rng(5).integers(size, size=(1000, size), dtype=np.int32)
    assert (bootstrap.Resamples(size, 5).apply(lambda block: block) == whole).all()


def test_the_bootstrap_of_many_rows_needs_little_memory(monkeypatch):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 100)
    gold = np.arange(150_000) % 3
    tracemalloc.start()
    scores = resampled_metrics.macro_f1(bootstrap.resample(len(gold)), gold, gold)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert scores.tolist() == [1] * 100
    assert peak < 20e6  # All the row numbers at once would take 60 MB.


def test_sentences_that_a_fold_trained_on_are_also_left_out_of_a_score():
    test = pd.DataFrame({"label": ["pro", "con", "pro"], "predicted": ["pro", "con", "con"]})

    def unseen(seen):
        scores = score_classifier(test.assign(fold=0, topic="t", seen=seen))
        return [score["value"] for score in scores if score["metric"] == "macro_f1_unseen"]

    assert unseen([False, False, True]) == [1]
    assert unseen(False) == []


def test_some_of_ukps_test_sentences_are_train_rows_of_other_topics(mirror):
    class Undecided(System):
        task = "classification"

        def predict(self, training, rows, seed):
            return np.ones((len(rows), 3))

    rows = READERS["ukp_sentential"](mirror / "ukp_sentential")
    folds = split_corpus(rows, Split(method="leave_one_topic_out"))
    predicted = [predict_fold(Undecided(None), fold, 0) for _, fold in folds.groupby("fold")]
    test = pd.concat(predicted).query("role == 'test'")
    assert (test["seen"].sum(), len(test)) == (196, 5109)
    assert "sentence" not in test and test["label"].equals(folds["label"][test["row"]])


@given(SEEDS)
def test_resampled_metrics_equal_the_libraries(seed):
    random = np.random.default_rng(seed)
    gold, guess = random.integers(3, size=(2, 40))
    rows, once_each = random.integers(40, size=40), random.permutation(40)[:25]
    assert resampled_metrics.macro_f1(drawing(rows), gold, guess)[0] == pytest.approx(
        f1_score(gold[rows], guess[rows], average="macro")
    )
    assert resampled_metrics.spearman(drawing(rows), gold, guess)[0] == pytest.approx(
        spearmanr(gold[rows], guess[rows]).statistic
    )
    # Drawing every row twice must not count as agreement.
    twice = drawing(np.tile(once_each, 2))
    assert resampled_metrics.adjusted_rand(twice, gold, guess)[0] == pytest.approx(
        adjusted_rand_score(gold[once_each], guess[once_each])
    )


def test_the_interval_of_an_accuracy_is_the_binomial_one():
    test = pd.DataFrame({"label": "pro", "predicted": ["pro"] * 320 + ["con"] * 80})
    scores = pd.DataFrame(score_classifier(test.assign(fold=0, topic="t", seen=False)))
    table = summarise(scores.assign(name="n", corpus="c", protocol="p", system="s", seed="0"))
    row = table.set_index("metric").loc["accuracy"]
    assert [row["low"], row["value"], row["high"]] == pytest.approx([0.761, 0.8, 0.839], abs=0.006)


def test_the_decision_rule_is_tuned_on_dev_rows_alone():
    rows = [("none", 0.55, 0.05, 0.4), ("pro", 0.9, 0.05, 0.05), ("con", 0.05, 0.9, 0.05)]
    dev = pd.DataFrame(rows, columns=["label", *PROBABILITY_COLUMNS]).assign(role="dev")
    test = pd.concat([dev[:1].assign(role="test", label="pro")] * 9)
    decided = with_decisions(with_tuned_weight(pd.concat([dev, test], ignore_index=True)))
    assert decided["predicted"].tolist() == ["none", "pro", "con", *["none"] * 9]


def test_over_and_under_confidence_do_not_cancel():
    confidence = pd.Series([0.95] * 4 + [0.55] * 4)
    is_right = pd.Series([True, True, True, False] + [True, True, True, False])
    assert calibration_error(confidence, is_right) == pytest.approx(0.2)


def pairs_of(column, *rows):
    return pd.DataFrame(rows, columns=["sentence_1", "sentence_2", column]).assign(topic="t")


def test_transitivity_counts_ordered_triples_that_are_fully_labelled():
    closed = [("a", "b", True), ("b", "c", True), ("c", "a", True)]
    broken = [("c", "d", True), ("d", "a", False)]
    assert transitivity(pairs_of("similar", *closed, *broken)) == {
        "transitivity_cases": 8,
        "transitivity_violations": 2,
    }


def test_transitivity_on_aspect_is_the_papers(mirror):
    counts = transitivity(READERS["ukp_aspect"](mirror / "ukp_aspect"))
    assert counts == {"transitivity_cases": 1714, "transitivity_violations": 376}


def test_people_are_clustered_on_the_pairs_that_they_judged():
    rows = pairs_of("predicted", ("a", "b", 1), ("b", "c", 0.7), ("a", "c", 0), ("c", "d", 0.7))
    assert share_a_cluster(rows).tolist() == [True, False, False, True]


def simulated_votes(noise):
    random = np.random.default_rng(0)
    truth = np.repeat(random.choice(list(GRADES), 200), 7)
    label = np.where(random.random(1400) < noise, random.choice(list(GRADES), 1400), truth)
    rows = pd.DataFrame({"item": np.arange(1400) // 7, "worker": np.arange(1400) % 7})
    return rows.astype(str).assign(label=label)


@pytest.mark.parametrize(("noise", "lowest", "highest"), [(0, 1, 1), (0.4, 0.7, 0.95), (1, 0, 0.6)])
def test_split_half_scores_fall_with_noise(noise, lowest, highest):
    repeats = split_half_scores(simulated_votes(noise), GRADES, None, VoteOptions(restarts=1), 3)
    scores = [repeat["f_mean_pairs"] for repeat in repeats]
    assert all(lowest <= score <= highest for score in scores)
    assert len(set(scores)) == (3 if noise else 1)


def test_weighted_alpha_forgives_half_of_a_slip_between_similar_labels():
    votes = pd.DataFrame({"item": list("aabbcc"), "label": ["no", "no", "some", *["high"] * 3]})
    found = alphas(votes, GRADES)
    nominal = krippendorff.alpha([[0, 1, 2], [0, 2, 2]], level_of_measurement="nominal")
    assert found == pytest.approx({"alpha_binary": nominal, "alpha_weighted": 1 - 5 * 0.5 / 9.5})
