"""The paper's systems that read token vectors."""

from importlib.util import find_spec
from itertools import islice

import numpy as np
import pandas as pd
import pytest

from argsift_lab.extras import TAGGER
from argsift_lab.systems.core.pairs import sentences_of, some_topics
from argsift_lab.systems.embedders.embed import sentence_vectors, token_vectors
from argsift_lab.systems.embedders.options import Static
from argsift_lab.systems.embedders.store import TokenStore, write_tokens
from argsift_lab.systems.lstm.classifier import LstmClassifier, blended_epochs
from argsift_lab.systems.lstm.networks import NETWORKS
from argsift_lab.systems.lstm.options import LstmRecipe
from argsift_lab.systems.vectors.linguistic import LinguisticFeatures
from argsift_lab.systems.vectors.svr import svr_scores
from tests.tiny import SAMPLE, write_tiny_embedders

SENTENCES = pd.read_csv(SAMPLE / "sentences.csv").head(60).assign(split=None)
PAIRS = pd.read_csv(SAMPLE / "pairs.csv").eval("score = (label != 'no') * 1.0")
QUICK = {"hidden_size": 16, "epochs": 40, "batch_size": 30, "learning_rate": 0.03}
TOPICS = {"homework": "pro", "wolves": "con"}


@pytest.fixture(scope="module")
def static(tmp_path_factory):
    folder = tmp_path_factory.mktemp("embedders")
    return Static(**write_tiny_embedders(folder, "")["static"]), folder / "static"


@pytest.fixture(scope="module")
def tokens(static):
    texts = [*SENTENCES["sentence"], *SENTENCES["topic"], *TOPICS]
    write_tokens(static[1] / "tokens", token_vectors(*static, texts))
    return TokenStore(static[1] / "tokens")


def accuracy(model, rows):
    predicted = np.array(["pro", "con", "none"])[model.probabilities(rows).argmax(axis=1)]
    return (predicted == rows["label"]).mean()


@pytest.mark.parametrize("architecture", NETWORKS)
def test_an_lstm_learns_and_ignores_padding(tokens, architecture):
    recipe = LstmRecipe(architecture=architecture, **QUICK)
    model = LstmClassifier.train(SENTENCES, tokens, recipe, 0)
    assert accuracy(model, SENTENCES) > 0.95
    alone = np.vstack([model.probabilities(SENTENCES[row : row + 1]) for row in range(9)])
    np.testing.assert_allclose(alone, model.probabilities(SENTENCES)[:9], atol=1e-5)


@pytest.mark.parametrize("architecture", NETWORKS)
def test_all_but_the_plain_bilstm_read_the_topic(tokens, architecture):
    rows = pd.concat(SENTENCES[:8].assign(topic=at, label=side) for at, side in TOPICS.items())
    recipe = LstmRecipe(architecture=architecture, **QUICK | {"epochs": 150}, dropout=False)
    model = LstmClassifier.train(rows, tokens, recipe, 0)
    assert accuracy(model, rows) == (0.5 if architecture == "bilstm" else pytest.approx(1, abs=0.2))
    if architecture == "biclstm":
        topic_weights = model.network.forwards.weight_ih_l0.view(4, 16, -1)[..., 12:]
        assert topic_weights.flatten(1).any(dim=1).tolist() == [True, False, True, False]


def test_weak_rows_come_first_and_are_blended_out():
    is_weak = np.arange(103) >= 3
    epochs = islice(blended_epochs(is_weak, 0.2, np.random.default_rng(0)), 4)
    counts = [((~is_weak[rows]).sum(), is_weak[rows].sum()) for rows in epochs]
    assert counts == [(0, 100), (3, 20), (3, 4), (3, 1)]


def test_weak_rows_teach_what_the_others_lack(tokens):
    rows = SENTENCES.assign(split=["extra"] * 50 + [None] * 10)
    recipe = LstmRecipe(architecture="ibm_attention", blend=0.97, **QUICK)
    assert accuracy(LstmClassifier.train(rows, tokens, recipe, 0), rows[:50]) > 0.9


def test_the_svr_learns_and_is_symmetric(static):
    vectors = sentence_vectors(*static, sentences_of(PAIRS))
    scores = svr_scores(PAIRS, PAIRS, vectors)
    assert np.corrcoef(scores, PAIRS["score"])[0, 1] > 0.7
    swapped = PAIRS.rename(columns={"sentence_1": "sentence_2", "sentence_2": "sentence_1"})
    np.testing.assert_allclose(svr_scores(PAIRS, swapped[:20], vectors), scores[:20], atol=1e-6)


@pytest.mark.skipif(not find_spec(TAGGER), reason=f"needs {TAGGER}")
def test_the_linguistic_features_see_who_does_what_and_words_of_one_kind():
    texts = [
        "The dogs chase the children.",
        "The children chase the dogs.",
        "The puppies chase the children.",
        "It is.",
    ]
    words = ["dogs", "chase", "children", "puppies"]

    def one_hot(contents):
        for text in contents:
            rows = [np.equal(words, word) for word in text.lower().split()] or [np.zeros(4)]
            yield text, np.array(rows, dtype=float)

    features = LinguisticFeatures(texts, one_hot)
    pairs = pd.DataFrame({"sentence_1": texts[0], "sentence_2": texts})
    exact, general, categories, aligned = features(pairs)[:, ::2].T
    assert exact == pytest.approx([1, 0, 0.5, 0])
    assert aligned == pytest.approx([1, 1, 2 / 3, 0])
    assert general[2] > exact[2] and categories[1] == pytest.approx(1)
    swapped = pairs.rename(columns={"sentence_1": "sentence_2", "sentence_2": "sentence_1"})
    np.testing.assert_allclose(features(swapped), features(pairs))


def test_a_learning_curve_only_adds_topics():
    drawn = [set(some_topics(PAIRS, count, 3)["topic"]) for count in (1, 3, None)]
    assert [len(topics) for topics in drawn] == [1, 3, PAIRS["topic"].nunique()]
    assert drawn[0] < drawn[1] < drawn[2]
