"""A map model's scores on labelled comments and sentences, with a stand-in for the model."""

import pandas as pd
import pytest

from argsift_lab.evaluation.map_scores import score_map
from argsift_lab.export.measuring import map_comments, map_sentences
from argsift_lab.export.options import Wording
from tests.maps import key_word_model


@pytest.fixture
def model():
    return key_word_model()


def labelled(counts):
    rows = [
        (f"Case {n} is {words}.", label)
        for (words, label), count in counts.items()
        for n in range(count)
    ]
    return pd.DataFrame(rows, columns=["sentence", "label"]).assign(topic="cars", point=None)


def scores_of(mapped):
    return {score["metric"]: score["value"] for score in score_map(mapped)}


def test_each_side_counts_equally_and_no_side_is_wrong(model):
    rows = labelled(
        {
            ("good for air", "pro"): 30,
            ("bad for trade", "con"): 10,
            ("good for noise", "con"): 5,
            ("a cost", "con"): 5,
            ("here", "none"): 2,
        }
    )
    scores = scores_of(map_comments(rows, model, labels=0))
    assert scores["right_position"] == pytest.approx((1 + 10 / 20) / 2)
    assert scores["share_error"] == pytest.approx(35 / 45 - 30 / 50)
    assert scores["share_error_even_guess"] == pytest.approx(0.1)
    assert (scores["given_no_side"], scores["no_side_none"]) == (0.1, 1)


def test_labels_are_scored_on_the_other_comments(model):
    rows = labelled({("good for air", "pro"): 30, ("good for trade", "con"): 30})
    mapped = map_comments(rows, model, labels=30)
    assert (mapped["wording"] == "with_labels").sum() == 10 * 30
    assert scores_of(mapped)["errors_removed"] == 1


def test_an_opposite_wording_swaps_the_labels(model):
    rows = labelled({("good for air", "pro"): 3, ("bad for trade", "con"): 3})
    rows["point"] = rows["label"]
    scores = scores_of(map_sentences(rows, model, {"ban": Wording(opposite={"cars": "Ban cars"})}))
    assert (scores["right_side"], scores["right_side_ban"], scores["ari"]) == (1, 0, 1)
