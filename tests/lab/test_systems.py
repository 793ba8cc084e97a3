"""The protocol of systems, and the simplest kind."""

import numpy as np
import pandas as pd
import pytest

from argsift import InputError
from argsift.storage.safe_csv import write_csv
from argsift_lab.corpora.own import OwnCorpus
from argsift_lab.corpora.splits import Split, split_corpus
from argsift_lab.evaluation.metrics import with_decisions
from argsift_lab.systems.core.protocol import System
from argsift_lab.systems.core.registry import kinds, system_class
from argsift_lab.systems.core.running import predict_fold
from argsift_lab.systems.lstm.networks import NETWORKS
from tests.tiny import SAMPLE

ROWS = OwnCorpus(path=SAMPLE / "sentences.csv", shape="sentences").read()
FOLD = split_corpus(ROWS, Split(method="topic_folds", folds=2, dev=0, only_folds=[0]))


def test_each_kind_has_its_class():
    tasks = {kind: system_class(kind).task for kind in kinds()}
    assert tasks.items() >= {("classifiers", "classification"), ("untrained", "similarity")}


@pytest.mark.parametrize("labels", [["pro", "con", "none"], ["argument", "none"]])
def test_the_bag_of_words_learns_the_word_that_gives_a_label_away(labels):
    rows = pd.DataFrame({"sentence": [f"This is {label}." for label in labels], "label": labels})
    fold = pd.concat([rows.assign(role="train")] * 20 + [rows.assign(role="test")])
    system = system_class("bag_of_words")
    predicted = with_decisions(predict_fold(system(system.Recipe()), fold, 0))
    assert list(predicted["predicted"]) == labels
    assert predicted[["p_pro", "p_con", "p_none"]].sum(axis=1).to_numpy() == pytest.approx(1)
    assert set(predicted["role"]) == {"test"}


@pytest.mark.parametrize(
    ("columns", "value", "message"), [(2, 0.5, "returned the shape"), (3, np.nan, "NaN")]
)
def test_a_system_sees_no_test_label_and_a_bad_answer_is_refused(columns, value, message):
    class Wrong(System):
        task = "classification"

        def predict(self, training, rows, seed):
            assert "label" in training and not {"label", "point"} & set(rows)
            return np.full((len(rows), columns), value)

    with pytest.raises(InputError, match=message):
        predict_fold(Wrong(None), FOLD, 0)


@pytest.mark.parametrize("architecture", NETWORKS)
def test_without_dropout_the_lstms_stay_in_the_mode_that_cudnn_can_train(architecture):
    network = NETWORKS[architecture](4, 2).train(False)
    assert network.forwards.training and network.backwards.training
    assert not network.dropout.training


def test_an_own_corpus_loses_the_formula_guard_and_takes_an_encoding(tmp_path):
    pair = {"topic": "fees", "sentence_1": "-5% is a lot.", "sentence_2": "'Tis café talk."}
    write_csv(tmp_path / "pairs.csv", pd.DataFrame([pair | {"label": "3"}]))
    text = (tmp_path / "pairs.csv").read_text("utf-8-sig")
    assert "'-5%" in text
    (tmp_path / "pairs.csv").write_text(text, "cp850")
    corpus = OwnCorpus(path=tmp_path / "pairs.csv", shape="pairs", scale=5, encoding="cp850")
    assert corpus.read()[list(pair)].to_dict("records") == [pair]
