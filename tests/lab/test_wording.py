import pandas as pd
import pytest

from argsift.models.wording import as_claim, as_sentence
from argsift_lab.corpora.readers import READERS
from argsift_lab.export.mixture import (
    AGAINST,
    FOR,
    similarity_training_pairs,
    stance_training_rows,
    tuning_rows,
)
from argsift_lab.export.options import Mix
from tests.tiny import ROOT
from tests.workspace import YAML


@pytest.mark.parametrize(
    ("topic", "claim", "flipped"),
    [
        ("nuclear energy", "We should support nuclear energy.", False),
        ("We should ban nuclear energy", "We should support nuclear energy, not a ban.", True),
        ("SHOULD NUCLEAR ENERGY BE BANNED?", "We should support nuclear energy, not a ban.", True),
        ("Ban nuclear energy!", "We should support nuclear energy, not a ban.", True),
        (
            "Do you support a ban on nuclear energy?",
            "We should support nuclear energy, not a ban.",
            True,
        ),
        ("We shouldn’t ban nuclear energy", "We should support nuclear energy.", False),
        ("We should end the ban on onshore wind", "We should support onshore wind.", False),
        ("Should we build more reactors?", "We should build more reactors.", False),
        ("We should not build reactors", "We should build reactors.", True),
        ("Should the town close the pool?", "The town should close the pool.", False),
        (
            "Dogs should be banned from the park",
            "We should support Dogs in the park, not a ban.",
            True,
        ),
        ("Close the pier to anglers", "We should support anglers in the pier, not a ban.", True),
        ("Close the pier to save money", "We should close the pier to save money.", False),
        ("We should ban cars and build trams", "We should ban cars and build trams.", False),
        ("We should fight for fair pay", "We should fight for fair pay.", False),
        (
            "Close the pool to balance the books",
            "We should close the pool to balance the books.",
            False,
        ),
        ("Ban jet skis to cut noise", "We should support jet skis, not a ban.", True),
        ("We should stop and search more", "We should stop and search more.", False),
        ("cancel culture", "We should support cancel culture.", False),
        ("end to end encryption", "We should support end to end encryption.", False),
        ("end of life care", "We should support end of life care.", False),
        ("stop and search", "We should support stop and search.", False),
    ],
)
def test_a_topic_becomes_a_claim(topic, claim, flipped):
    assert as_claim(topic) == (claim, flipped)


def test_the_training_wordings_reach_the_model_as_they_are():
    assert not any(as_claim(form.format("tax")).flipped for form in FOR + AGAINST)


@pytest.mark.parametrize(
    "typed", ["IT IS N'T FAIR, I SAY", "it is n't fair , I say .", " It isn't\nfair, I say"]
)
def test_ways_of_typing_a_sentence_are_evened_out(typed):
    assert as_sentence(typed) == "It isn't fair, I say."


def labelled(topic, split="train"):
    sentences = [f"{topic} does {effect} {n}" for effect in ("good", "harm") for n in range(20)]
    rows = {"sentence": sentences, "label": ["pro"] * 20 + ["con"] * 20, "point": list("ab") * 20}
    return pd.DataFrame(rows).assign(topic=topic, split=split, corpus="toy")


def test_the_mix_keeps_sides_true_and_held_out_rows_out():
    corpus = pd.concat(
        [*map(labelled, ["Trams", "Libraries", "Guns", "Zoos"]), labelled("Parks", "dev")]
    )
    corpus.loc[corpus["topic"] == "Zoos", "label"] = ["con"] * 20 + ["pro"] * 20
    corpora = {
        "missing": corpus.head(0),
        "toy": corpus.replace({"topic": {"Zoos": "We should ban Zoos"}}),
    }
    sizes = dict.fromkeys(["stance_rows", "similarity_pairs"], {"missing": 9, "toy": 999})
    mix = Mix(**sizes, leave_out=["gun"], tune_on=["librar"], reworded=0.5, off_topic=0.2)

    rows, pairs = stance_training_rows(corpora, mix), similarity_training_pairs(corpora, mix)
    for sentences in (rows["sentence"], pairs["sentence_1"]):
        assert {sentence.split()[0] for sentence in sentences} == {"Trams", "Zoos"}
    assert set(tuning_rows(corpora, mix)["topic"]) == {"Libraries"}
    for row in rows.itertuples():
        subject = row.sentence.split()[0]
        against = row.topic in [form.format(subject) for form in AGAINST]
        side = "pro" if ("good" in row.sentence) != against else "con"
        assert row.label == (side if subject in row.topic else "none")
    assert (rows["label"] == "none").sum() == 16


def test_the_shipped_models_see_no_subject_of_argkp_dev(mirror):
    mix = Mix(
        **YAML(typ="safe").load(ROOT / "workflow/presets/cpu.yaml")["exports"]["default"]["mix"]
    )
    sizes = {name: 10**6 for name in mix.stance_rows if name in READERS}
    corpora = {name: READERS[name](mirror / name).assign(corpus=name) for name in sizes}
    mix = mix.model_copy(update={"stance_rows": sizes, "off_topic": 0})
    topics = pd.concat([stance_training_rows(corpora, mix), tuning_rows(corpora, mix)])["topic"]
    subjects = "uniform|dress code|gun|firearm|bear arms|affirmative|quota|austerity"
    assert not topics.str.contains(subjects, case=False).any()
    assert corpora["ukp_sentential"]["topic"].str.contains(subjects).any()
