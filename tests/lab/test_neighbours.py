from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift import InputError
from argsift_lab.systems.similarity.neighbours import blended_with_neighbours
from argsift_lab.tables import write_table
from stages import train as train_stage
from tests.lab.test_training import PAIRS
from tests.workspace import Workspace


def all_pairs(sentences, scores):
    pairs = pd.DataFrame(combinations(sentences, 2), columns=["sentence_1", "sentence_2"])
    return pairs.assign(role="test", topic="wolves", prediction=scores)


def test_a_pair_rises_when_its_sentences_share_a_neighbour():
    blended = blended_with_neighbours(all_pairs("abc", [0.9, 0.1, 0.8]), 1)
    # a and c are each 30% b, which is as like itself as it is like a.
    assert blended[1] == pytest.approx(0.49 * 0.1 + 0.21 * 0.9 + 0.21 * 0.8 + 0.09 * 0.9)


@given(st.integers(0, 999), st.integers(2, 8), st.integers(1, 9))
def test_scores_stay_in_range_whatever_the_order_or_the_other_rows(seed, size, count):
    scores = np.random.default_rng(seed).random(size * (size - 1) // 2)
    pairs = all_pairs("abcdefgh"[:size], scores)
    blended = blended_with_neighbours(pairs, count)
    assert blended.between(scores.min() - 1e-9, scores.max() + 1e-9).all()
    swapped = pairs.rename(columns={"sentence_1": "sentence_2", "sentence_2": "sentence_1"})
    others = [pairs.assign(prediction=1 - scores, **{key: "other"}) for key in ("role", "topic")]
    mixed = pd.concat([swapped, *others], ignore_index=True).sample(frac=1, random_state=seed)
    np.testing.assert_allclose(blended_with_neighbours(mixed, count)[pairs.index], blended)


def scored_by_the_stage(folder, model, similar, neighbours):
    recipe = {"model": model, "architecture": "token_matcher", "neighbours": neighbours}
    Workspace(folder).write({"systems": {"one": {"kind": "similarity", "train": recipe}}})
    fold = {"corpus": "own", "protocol": "given", "fold": 0, "role": ["train", "dev"] * 30}
    write_table(folder / "split.parquet", PAIRS.assign(similar=similar, **fold))
    train_stage.main("one", 0, folder / "split.parquet", folder / "out.parquet")
    return pd.read_parquet(folder / "out.parquet")


def test_the_stage_blends_only_where_all_pairs_are_scored(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain, blended = (
        scored_by_the_stage(tmp_path, tiny_encoder, PAIRS["score"] > 0.5, count) for count in (0, 2)
    )
    np.testing.assert_allclose(blended["prediction"], blended_with_neighbours(plain, 2), atol=1e-6)
    assert not np.allclose(blended["prediction"], plain["prediction"])
    with pytest.raises(InputError, match="`neighbours` needs a corpus labelled similar or not"):
        scored_by_the_stage(tmp_path, tiny_encoder, None, 2)
