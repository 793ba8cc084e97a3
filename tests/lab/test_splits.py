import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift import InputError
from argsift_lab.corpora.readers import ukp_aspect
from argsift_lab.corpora.splits import Split, split_corpus


def corpus(topics, own_split=False):
    rows = pd.DataFrame({"topic": np.repeat([f"topic {n}" for n in range(topics)], 12)})
    splits = np.tile(["train", "train", "dev", "test"], 3 * topics) if own_split else None
    return rows.assign(item=rows.index, split=splits)


@given(
    st.sampled_from(["leave_one_topic_out", "topic_folds"]),
    st.integers(6, 9),
    st.integers(2, 5),
    st.integers(0, 2),
    st.booleans(),
    st.integers(0, 99),
)
def test_no_held_out_topic_reaches_training_or_tuning(method, topics, folds, dev, own_split, seed):
    rows = split_corpus(
        corpus(topics, own_split), Split(method=method, folds=folds, dev=dev, seed=seed)
    )
    for _, fold in rows.groupby("fold"):
        tested = fold["role"] == "test"
        assert set(fold["topic"][tested]).isdisjoint(fold["topic"][~tested])
        assert fold["item"].is_unique
    assert rows[rows["role"] == "test"].groupby("topic")["fold"].nunique().tolist() == [1] * topics
    assert set(rows["protocol"]) == {"cross_topic"}


def test_leaving_a_topic_out_keeps_to_the_corpus_own_split():
    rows = split_corpus(
        corpus(3, own_split=True), Split(method="leave_one_topic_out", max_dev_rows=4)
    )
    assert (rows["role"] == rows["split"]).all()
    assert rows[rows["fold"] == 0]["role"].value_counts().to_dict() == {
        "train": 12,
        "dev": 4,
        "test": 3,
    }


def test_within_topic_folds_test_each_row_once():
    rows = split_corpus(corpus(2), Split(method="within_topic", folds=4))
    assert sorted(rows[rows["role"] == "test"]["item"]) == list(range(24))
    assert rows.groupby(["fold", "topic", "role"]).size().tolist() == [3, 3, 6] * 8
    assert set(rows["protocol"]) == {"within_topic"}


def test_a_given_split_that_shares_topics_is_not_called_cross_topic():
    rows = split_corpus(corpus(2, own_split=True), Split(method="given"))
    assert set(rows["protocol"]) == {"within_topic"}


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("given", "needs a corpus with a `split`"),
        ("topic_folds", "no train rows"),
        ("aspect_folds", "no test rows"),
    ],
)
def test_an_impossible_split_is_refused(method, message):
    with pytest.raises(InputError, match=message):
        split_corpus(corpus(2), Split(method=method))


def test_the_aspect_folds(mirror):
    rows = split_corpus(
        ukp_aspect(mirror / "ukp_aspect").assign(split=None), Split(method="aspect_folds")
    )
    assert rows.groupby(["fold", "role"])["topic"].nunique().tolist() == [4, 7, 17] * 4
    assert rows.groupby(["fold", "topic"])["role"].nunique().max() == 1
    assert rows[rows["role"] == "test"]["topic"].nunique() == 28
