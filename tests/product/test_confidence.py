"""Calibration, `min_confidence`, further points and pairs for annotators."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax

import argsift
from argsift.crowd.pair_sampling import spread_evenly
from argsift.stances import PROBABILITY_COLUMNS, STANCES
from argsift.storage.safe_csv import write_csv
from argsift_lab.corpora.own import OwnCorpus
from argsift_lab.export.calibration import calibrate, tune_positions
from tests.maps import COMMENTS, KEY_WORDS, map_arguments


def test_calibration_recovers_the_distortion():
    random = np.random.default_rng(0)
    logits = random.normal(0, 3, (30_000, 3))
    truth = softmax(logits / 2 + [0, 0, 0.8], axis=1)
    labels = np.array(STANCES)[random.multinomial(1, truth).argmax(axis=1)].astype(object)
    labels[:1000][labels[:1000] != "none"] = "argument"
    rows = pd.DataFrame(softmax(logits, axis=1), columns=PROBABILITY_COLUMNS).assign(label=labels)
    assert calibrate(rows) == pytest.approx({"temperature": 2, "none_bias": 0.8}, abs=0.1)


def test_tuning_positions_recovers_the_distortion_and_the_share_with_no_side():
    random = np.random.default_rng(0)
    log_odds, gate = random.normal(0, 6, 20_000), random.normal(3, 4, 20_000)
    labels = np.where(random.random(20_000) < expit(log_odds / 2), "pro", "con")
    # This bias leaves a tenth with no side, which is the share that the tuning assumes.
    labels = np.where(random.random(20_000) < expit(gate / 2 + 1.8), labels, "none")
    tuned = tune_positions(
        pd.DataFrame({"log_odds": log_odds, "p_side": expit(gate), "label": labels, "topic": "a"})
    )
    assert tuned["position_temperature"] == pytest.approx(2, abs=0.1)
    assert tuned["position_none_bias"] == pytest.approx(-1.8, abs=0.15)
    called_none = (expit(gate) <= tuned["position_threshold"]).mean()
    assert called_none == pytest.approx((labels == "none").mean(), abs=0.015)


def test_min_confidence_leaves_out_unsure_arguments_and_says_so(tmp_path):
    before = map_arguments(COMMENTS, "cars").sentences
    result = map_arguments(COMMENTS, "cars", min_confidence=0.7, out=tmp_path)
    changed = result.sentences[result.sentences["stance"] != before["stance"]]
    assert changed[["text", "stance"]].to_numpy().tolist() == [["Bad air nearby.", "none"]]
    assert changed["confidence"].item() < 0.5
    assert "confidence below 0.7: 1." in (tmp_path / "report.html").read_text()
    with pytest.raises(argsift.InputError, match="min_confidence"):
        map_arguments(COMMENTS, "cars", min_confidence=70)


def test_pairs_are_spread_over_a_scale_that_is_mostly_low():
    scores = np.concatenate([np.linspace(0, 0.09, 5000), np.linspace(0.11, 1, 200)])
    drawn = spread_evenly(scores, 100, np.random.default_rng(0))
    assert len(set(drawn)) == 100
    assert np.histogram(scores[drawn], 10, (0, 1))[0].tolist() == [10] * 10


def test_sampled_pairs_come_back_as_the_items_of_votes(tmp_path):
    result = map_arguments(COMMENTS, "cars", out=tmp_path / "map")
    write_csv(tmp_path / "pairs.csv", argsift.sample_pairs(tmp_path / "map", 12, model=KEY_WORDS))
    pairs = OwnCorpus(path=tmp_path / "pairs.csv", shape="pairs", unlabelled=True).read()
    assert pairs["item"].nunique() == 12
    assert (pairs["sentence_1"] != pairs["sentence_2"]).all()
    assert not pairs["sentence_1"].isin(result.sentences.query("stance == 'none'")["text"]).any()
    with pytest.raises(argsift.InputError, match="not a folder that"):
        argsift.sample_pairs(tmp_path)
