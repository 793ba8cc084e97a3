import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from torch.nn.functional import normalize

from argsift import InputError
from argsift_lab.systems.similarity.token_matcher import (
    WEIGHT_UNIT,
    Matching,
    TokenMatcher,
)
from argsift_lab.systems.similarity.token_states import Sentences, TokenStates
from argsift_lab.tables import write_table
from argsift_lab.training.recipe import SimilarityTraining
from stages import train as train_stage
from tests.lab.test_training import PAIRS
from tests.workspace import Workspace

RECIPE = {"architecture": "token_matcher", "topic_removal": 1, "learning_rate": 0.1}


def one_sentence(tokens, padding):
    """The padding is not zeros, so that reading it would show."""
    padded = torch.cat([tokens, torch.ones(padding, 4)])
    present = torch.arange(len(padded)) < len(tokens)
    return Sentences(
        padded[None, None], present[None, None], torch.zeros(1, 1, 4), torch.zeros(1, 1)
    )


@given(st.integers(0, 999), st.integers(1, 6), st.integers(1, 6), st.integers(0, 3))
def test_the_match_is_the_weighted_mean_of_best_cosines_both_ways(seed, left, right, padding):
    torch.manual_seed(seed)
    first, second = normalize(torch.randn(left, 4)), normalize(torch.randn(right, 4))
    matching, importance = Matching(1, 4), torch.randn(4)
    matching.importance.data[0, :, 0] = importance
    matching.weights.data = torch.tensor([1 / WEIGHT_UNIT, 0, 0])
    found = [
        np.average(
            [max(float(token @ other) for other in others) for token in own],
            weights=(own @ importance).exp().numpy(),
        )
        for own, others in [(first, second), (second, first)]
    ]
    logit = matching(one_sentence(first, padding), one_sentence(second, 3 - padding))
    assert logit.item() == pytest.approx(np.mean(found), abs=1e-5)


def test_it_learns_and_a_score_depends_on_neither_order_nor_batch(tiny_encoder):
    recipe = SimilarityTraining(model=tiny_encoder, epochs=40, **RECIPE)
    states = TokenStates(recipe)
    model = TokenMatcher.train(PAIRS, recipe, 0, states)
    scores = model.score(PAIRS)
    untrained = TokenMatcher(states, Matching(2, model.network.importance.size(1))).score(PAIRS)
    before, after = (np.corrcoef(found, PAIRS["score"])[0, 1] for found in (untrained, scores))
    assert after > before + 0.2
    swapped = PAIRS.rename(columns={"sentence_1": "sentence_2", "sentence_2": "sentence_1"})
    np.testing.assert_allclose(model.score(swapped), scores, atol=1e-5)
    assert model.score(PAIRS.tail(1)) == pytest.approx(scores[-1:], abs=1e-5)


def test_a_sentence_loses_the_direction_of_each_topic_it_is_met_under(tiny_encoder):
    states = TokenStates(SimilarityTraining(model=tiny_encoder, match_layers=[1], **RECIPE))
    topics, text = ["homework", "wolves"], "children learn"
    states.read(pd.DataFrame({"topic": topics, "sentence_1": text, "sentence_2": text}))
    directions = [own.mean(dim=0)[0] for own in states.checkpoint.layer_states(topics, [1])]
    along = states.of(topics, [text, text]).tokens[:, 0] @ normalize(torch.stack(directions)).T
    largest = along.abs().amax(dim=1)
    assert largest.diagonal().max() < 0.01 < largest.fliplr().diagonal().min()


def test_the_stage_encodes_a_topics_texts_once_for_all_runs(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen, parts = [], TokenStates._parts
    monkeypatch.setattr(TokenStates, "_parts", lambda *given: seen.append(1) or parts(*given))
    system = {"kind": "similarity", "train": RECIPE | {"model": tiny_encoder, "runs": 2}}
    Workspace(tmp_path).write({"systems": {"one": system}})
    pairs = PAIRS.assign(fold=0, role=["train", "test"] * 30, similar=None)
    write_table(tmp_path / "split.parquet", pairs)
    train_stage.main("one", 0, tmp_path / "split.parquet", tmp_path / "out.parquet")
    scored = pd.read_parquet(tmp_path / "out.parquet")
    assert scored["seed"].value_counts().to_dict() == {0: 30, 1000: 30}
    assert scored["prediction"].between(0, 1, inclusive="neither").all()
    texts = pairs.melt("topic", ["sentence_1", "sentence_2"])
    assert len(seen) == len(texts.drop_duplicates(["topic", "value"]))


def test_keys_that_would_do_nothing_are_refused(tiny_encoder):
    with pytest.raises(ValidationError, match="tunes no layer"):
        SimilarityTraining(model=tiny_encoder, top_layers=1, **RECIPE)
    with pytest.raises(ValidationError, match="is for the architecture token_matcher"):
        SimilarityTraining(model=tiny_encoder, match_layers=[1])
    with pytest.raises(ValidationError, match="`neighbours` needs all pairs"):
        SimilarityTraining(model=tiny_encoder, neighbours=2, clustered=False)
    with pytest.raises(InputError, match="`match_layers` has 9"):
        TokenStates(SimilarityTraining(model=tiny_encoder, match_layers=[9], **RECIPE))
