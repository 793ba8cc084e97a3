import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from argsift_lab.systems.similarity import int8_scoring
from argsift_lab.systems.similarity.cross_encoder import CrossEncoder
from argsift_lab.systems.similarity.system import TransformerSimilarity
from argsift_lab.training.recipe import SimilarityTraining
from tests.tiny import SAMPLE

PAIRS = pd.read_csv(SAMPLE / "pairs.csv").head(60).eval("score = (label != 'no') * 1.0")
QUICK = {"epochs": 20, "batch_size": 16, "learning_rate": 3e-3, "dropout": False, "max_tokens": 24}


@pytest.fixture(scope="module")
def recipe(tiny_encoder):
    return SimilarityTraining(
        model=tiny_encoder, architecture="cross_encoder", score_in_int8=True, **QUICK
    )


@pytest.fixture(scope="module")
def model(recipe):
    return CrossEncoder.train(PAIRS, recipe, 0)


def test_int8_scores_are_close_to_pytorchs(recipe, model, monkeypatch):
    monkeypatch.setattr(CrossEncoder, "train", lambda *_: model)
    exact, rounded = model.score(PAIRS), TransformerSimilarity(recipe).predict(PAIRS, PAIRS, 0)
    assert exact.std() > 0.2
    assert 0 < np.abs(rounded - exact).mean() < 0.01


def test_pytorch_scores_where_int8_is_inexact(model, monkeypatch, capsys):
    monkeypatch.setattr(int8_scoring, "TOLERANCE", 0)
    np.testing.assert_array_equal(int8_scoring.int8_scores(model, PAIRS, PAIRS), model.score(PAIRS))
    assert "Scoring in PyTorch" in capsys.readouterr().err


def test_pytorch_scores_a_network_that_cannot_be_converted(model, monkeypatch, capsys):
    monkeypatch.setattr(model.checkpoint.network.config, "hidden_act", "relu")
    np.testing.assert_array_equal(int8_scoring.int8_scores(model, PAIRS, PAIRS), model.score(PAIRS))
    assert "cannot run in int8" in capsys.readouterr().out


@pytest.mark.parametrize("keys", [{}, {"architecture": "cross_encoder", "adapter_rank": 4}])
def test_int8_is_refused_where_it_would_do_nothing(keys):
    with pytest.raises(ValidationError, match="is for a cross_encoder"):
        SimilarityTraining(model="any", score_in_int8=True, **keys)
