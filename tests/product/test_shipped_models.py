"""The shipped models on model-written sentences. Their base models come from the hub."""

from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from argsift import map_arguments, score_similarity
from argsift.models.manifest import SHIPPED
from argsift.models.model import open_model
from argsift.models.protocol import under
from argsift.models.runtime.pytorch import CPU, load_classifier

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


@pytest.fixture(scope="module")
def model():
    return open_model()


def test_they_fit_their_size_limit():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*")) < 30e6


def test_int8_agrees_with_pytorch_also_on_inputs_of_full_length(model):
    exact = load_classifier(SHIPPED / "classification", model.manifest.classification, CPU)
    texts = [*FOR, *AGAINST, " ".join(FOR * 9), " ".join(AGAINST * 9)]
    (wanted, wanted_cut), (found, cut) = (
        engine.judge(under("We should support nuclear energy.", texts))
        for engine in (exact, model.classifier.network)
    )
    assert np.abs(found - wanted).mean() < 0.02
    assert cut.tolist() == wanted_cut.tolist() == [False] * 10 + [True] * 2


def test_capitals_and_markup_change_nothing_and_copies_are_classified_once(model):
    network, texts = model.classifier.network, [FOR[0], FOR[0].upper(), f"<p>{FOR[0]}</p>"]
    with patch.object(network, "judge", wraps=network.judge) as judge:
        rows = model.classifier.classify(under("nuclear energy", [*texts, f"**{FOR[0]}**"] * 25))
    assert judge.call_args.args[0] == [("Nuclear energy.", FOR[0])]
    assert (len(rows), len(rows.drop_duplicates())) == (100, 1)


def test_a_map_counts_what_it_cut_and_is_the_same_twice(tmp_path):
    texts = [
        *FOR[:2],
        *AGAINST[:2],
        "The waste remains radioactive for millennia.",
        "very " * 300 + "long",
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
