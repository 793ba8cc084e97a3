"""Classifiers on a model's lower layers."""

import numpy as np
import pytest
import torch
from pydantic import ValidationError
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from argsift import InputError
from argsift.models.networks.checkpoint import Checkpoint
from argsift.stances import STANCES
from argsift_lab.study.fine_tuning import fine_tuning
from argsift_lab.study.options import StudyRecipe
from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.linear_head import PENALTY
from argsift_lab.training.recipe import ClassifierTraining
from tests.lab.test_training import QUICK, SENTENCES, predict


@pytest.fixture
def full_precision(monkeypatch):
    monkeypatch.setattr("argsift.models.networks.hardware.has_bf16", lambda _: False)


@pytest.mark.usefixtures("full_precision")
def test_without_tuning_it_is_logistic_regression_on_that_layers_mean(tiny_encoder):
    texts = list(SENTENCES["sentence"])
    states = Checkpoint(tiny_encoder, None, 64).layer_states(texts, [1])
    means = torch.cat([tokens.mean(dim=0) for tokens in states])
    features, labels = scale(means.double().numpy()), SENTENCES["label"].map(STANCES.index)
    peer = LogisticRegression(C=1 / (PENALTY * len(texts)), tol=1e-8).fit(features, labels)
    recipe = ClassifierTraining(model=tiny_encoder, hypothesis=None, layers=1, epochs=0)
    found = predict(StanceClassifier.train(SENTENCES, recipe, 0))
    np.testing.assert_allclose(found, peer.predict_proba(features), atol=2e-3)


def test_tuning_improves_on_the_probe_and_leaves_nothing_for_the_next_fold(tiny_encoder):
    settings = {"model": tiny_encoder, "layers": 2, "top_layers": 1, **QUICK}
    recipe, gold = ClassifierTraining(**settings), SENTENCES["label"].map(STANCES.index)
    frozen = FrozenStates(recipe)
    first, second = (predict(StanceClassifier.train(SENTENCES, recipe, 0, frozen)) for _ in "12")
    np.testing.assert_array_equal(first, second)
    probe = StanceClassifier.train(SENTENCES, ClassifierTraining(**settings | {"epochs": 0}), 0)
    assert (first.argmax(axis=1) == gold).mean() > (
        predict(probe).argmax(axis=1) == gold
    ).mean() + 0.15


@pytest.mark.parametrize("epochs", [0, 1])
def test_a_studys_learner_tells_its_labels_apart(tiny_encoder, epochs):
    rows = SENTENCES.assign(argument=[True, False] * 40)
    rows["sentence"] = (
        np.where(rows["argument"], "wolves " * 20, "homework " * 20) + rows["sentence"]
    )
    learn = fine_tuning(StudyRecipe(model=tiny_encoder, layers=1, epochs=epochs))
    probabilities = learn(rows.head(60), list(rows["sentence"].tail(20)), 1e-4, 0)
    assert list(probabilities > 0.5) == list(rows["argument"].tail(20))


def test_settings_that_cannot_work_are_named(tiny_encoder):
    with pytest.raises(ValidationError, match="`epochs` can be 0 only with `layers`"):
        ClassifierTraining(model=tiny_encoder, epochs=0)
    with pytest.raises(InputError, match=r"^`layers` is 9, but .* has 2\.$"):
        StanceClassifier.train(SENTENCES, ClassifierTraining(model=tiny_encoder, layers=9), 0)
