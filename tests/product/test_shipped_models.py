"""The shipped models on model-written sentences. Their base models come from the hub."""

from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from argsift import map_arguments, score_similarity
from argsift.models.manifest import SHIPPED, Manifest
from argsift.models.model import MapModel
from argsift.models.runtime.pytorch import PyTorchClassifier
from argsift_lab.systems.classifiers.classifier import StanceClassifier

FOR = [
    "Nuclear plants produce almost no carbon emissions.",
    "Reactors supply reliable power whatever the weather.",
    "Nuclear power causes far fewer deaths than coal.",
    "The industry provides thousands of skilled jobs.",
    "A reactor needs very little land for the energy it makes.",
]
AGAINST = [
    "Radioactive waste stays dangerous for thousands of years.",
    "A meltdown could poison a whole region.",
    "Nuclear plants always run far over budget.",
    "Uranium mining pollutes rivers.",
    "Reactors are an obvious target for terrorists.",
]
NEITHER = [
    "No comment",
    "School uniforms stop children from being bullied over their clothes.",
    "42",
    "👍",
]


@pytest.fixture(scope="module")
def model():
    return MapModel(SHIPPED, Manifest.read(SHIPPED))


def test_they_fit_their_size_limit():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*")) < 30e6


@pytest.mark.parametrize(
    ("topic", "sides"),
    [
        ("nuclear energy", ("pro", "con")),
        ("Should we build more reactors?", ("pro", "con")),
        ("We should ban nuclear energy", ("con", "pro")),
        ("We should shut down nuclear power stations", ("con", "pro")),
    ],
)
def test_stance_follows_the_topic_as_typed(model, topic, sides):
    stances = model.classify(topic, FOR + AGAINST + NEITHER)["stance"]
    # The jobs, land and meltdown sentences are hard for this model: see the model card.
    assert (stances[:10] == np.repeat(sides, 5)).sum() >= 7
    assert set(stances[10:]) == {"none"}


def test_either_engine_agrees_with_the_classifier_as_trained(model):
    adapter = SHIPPED / "classification", model.manifest.classification
    claim, texts = "We should support nuclear energy.", FOR + AGAINST
    plain = StanceClassifier.from_adapter(*adapter).probabilities([claim] * len(texts), texts)
    for engine, tolerance in ((PyTorchClassifier(*adapter), 0.01), (model._classifier, 0.02)):
        assert np.abs(engine.judge(claim, texts)[0] - plain).mean() < tolerance


def test_capitals_and_markup_change_nothing_and_copies_are_classified_once(model):
    with patch.object(model._classifier, "judge", wraps=model._classifier.judge) as judge:
        rows = model.classify(
            "nuclear energy", [FOR[0], FOR[0].upper(), f"<p>{FOR[0]}</p>", f"**{FOR[0]}**"] * 25
        )
    assert (judge.call_args.args[1], len(rows), len(rows.drop_duplicates())) == ([FOR[0]], 100, 1)


def test_a_map_counts_what_it_cut_and_is_the_same_twice(tmp_path):
    texts = [
        *FOR[:2],
        *AGAINST[:2],
        "The waste remains radioactive for millennia.",
        "very " * 200 + "long",
    ]
    for name in "ab":
        result = map_arguments(pd.DataFrame({"text": texts}), "nuclear energy", out=tmp_path / name)
    assert result.sentences["cut"].tolist() == [False] * 5 + [True]
    assert result.sentences["cluster"].dropna().loc[[2, 4]].nunique() == 1
    for file in (tmp_path / "a").iterdir():
        assert file.read_bytes() == (tmp_path / "b" / file.name).read_bytes()


def test_similarity_keeps_the_rows_and_ranks_the_same_point_higher():
    others = [
        "The waste remains radioactive for millennia.",
        "Nuclear plants cost too much to build.",
    ]
    pairs = pd.DataFrame(
        {
            "topic": "nuclear energy",
            "sentence_1": AGAINST[0],
            "sentence_2": others,
            "score": [7, 8],
        },
        index=[5, 5],
    )
    scored = score_similarity(pairs)
    assert scored["score"].iloc[0] > scored["score"].iloc[1] + 0.3
    pd.testing.assert_frame_equal(
        scored.drop(columns="score"), pairs.rename(columns={"score": "score_given"})
    )
