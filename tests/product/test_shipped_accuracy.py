"""What the shipped weights must get right. Any other failure than those named here is new."""

import re

import numpy as np
import pandas as pd
import pytest

from argsift import load_model, map_arguments
from argsift.models.protocol import under
from argsift.stances import OTHER_SIDE
from argsift_lab.corpora.readers import READERS
from argsift_lab.export.measuring import judged_positions
from tests.product.test_shipped_models import AGAINST, FOR
from tests.tiny import ROOT

NEITHER = ["No comment", "School uniforms stop children from being bullied.", "42", "👍"]
NUCLEAR = dict.fromkeys(FOR, "pro") | dict.fromkeys(AGAINST, "con") | dict.fromkeys(NEITHER, "none")
BANNED = {text: OTHER_SIDE.get(side, side) for text, side in NUCLEAR.items()}
TREES = {
    "Trees absorb carbon and clean the air.": "pro",
    "Trees give shade and help wildlife.": "pro",
    "Tree planting is a waste of money.": "con",
    "Tree roots damage pavements and drains.": "con",
}
TRAINS = {
    "A train from Newton would get me to work without a car.": "pro",
    "Stopping there would slow the journey for everyone else.": "con",
}
VERDICTS = {
    **dict.fromkeys(
        ["Yes please!", "Strongly support this.", "Great idea.", "I fully agree."], "pro"
    ),
    **dict.fromkeys(["I object.", "No.", "Absolutely not.", "I am against this proposal."], "con"),
}
TERSE = {"Longer journeys": "con", "Cleaner air": "pro"}
ABROAD = {
    "Kernkraftwerke liefern zuverlässig sauberen Strom, wir brauchen mehr davon.": "pro",
    "Der Atommüll bleibt für Jahrtausende gefährlich.": "con",
    "Le nucléaire est indispensable pour réduire nos émissions.": "pro",
    "Les centrales coûtent beaucoup trop cher et sont dangereuses.": "con",
}
POSITIONS = {
    "nuclear energy": NUCLEAR,
    "Should we build more reactors?": NUCLEAR,
    "Do you agree that we should use nuclear energy?": NUCLEAR,
    "We should ban nuclear energy": BANNED,
    "We should not use nuclear energy": BANNED,
    "We should shut down nuclear power stations": BANNED,
    "Should the council fight climate change by planting trees?": TREES,
    "Should trains stop at Newton?": TRAINS,
    "Should the town close the High Street to cars?": VERDICTS | TERSE,
}
# By topic, the opening words of each text that these weights get wrong.
KNOWN_FAILURES = {
    "Should we build more reactors?": ["Radioactive waste stays", "Uranium mining pollutes"],
    "We should not use nuclear energy": ["The industry provides"],
}


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture(scope="module")
def mapped(model):
    rows = [(topic, text) for topic, sides in POSITIONS.items() for text in sides]
    frame = pd.DataFrame(rows, columns=["topic", "text"])
    return map_arguments(frame, topic_column="topic", text_column="text", model=model)


@pytest.mark.parametrize("topic", POSITIONS)
def test_each_text_gets_its_position_however_the_topic_is_worded(mapped, topic):
    rows = mapped.positions[mapped.positions["topic"] == topic]
    wrong = rows["text"][rows["position"] != rows["text"].map(POSITIONS[topic])]
    assert not rows.empty
    assert {" ".join(text.split()[:3]) for text in wrong} <= set(KNOWN_FAILURES.get(topic, []))


def test_a_terse_reason_is_an_argument(mapped):
    stances = mapped.sentences.set_index("text")["stance"]
    assert stances[list(TERSE)].to_dict() == TERSE


def test_a_point_takes_its_own_reason_and_direction_and_a_subject_takes_both(model):
    texts = ["We need a bigger car park.", "Turn the car parks into gardens.", "Buses are late."]
    made = {
        point: model.classifier.classify(under(model.manifest.as_point(point), texts))["p_pro"]
        for point in ("More parking", "Parking", "Buses are unreliable")
    }
    assert (pd.DataFrame(made) > 0.5).to_dict("list") == {
        "More parking": [True, False, False],
        "Parking": [True, True, False],
        "Buses are unreliable": [False, False, True],
    }


def test_a_claim_is_fit_to_be_a_name_and_an_aside_or_a_verdict_is_not(model):
    names = ["More buses", "Reactors take too long to build", "I live in a village", "I object"]
    p_fit = model.classifier.classify(under(model.manifest.name_wording, names))["p_pro"]
    assert (p_fit > 0.5).tolist() == [True, True, False, False]


def test_the_model_card_scores_these_weights(model):
    card = (ROOT / "docs/model-card.md").read_text(encoding="utf-8")
    assert re.findall(r"fingerprint `(\w+)`", card) == [model.fingerprint]
    assert model.manifest.restrictions == []


@pytest.mark.parametrize(
    ("corpus", "per_side", "floor"),
    [("deliberationbank", 30, 0.85), ("cofe", 30, 0.63), ("room_for_debate", 30, 0.63)],
)
def test_a_floor_on_real_comments(model, mirror, corpus, per_side, floor):
    """A floor holds for its fixed sample. CoFE's is above the whole test set's score."""
    rows = READERS[corpus](mirror / corpus).query("split == 'test' and label != 'none'")
    rows = rows.groupby("label").sample(per_side, random_state=0)
    mapped = pd.concat(judged_positions(topic, own, model) for topic, own in rows.groupby("topic"))
    assert np.mean(mapped["predicted"] == mapped["label"]) >= floor


@pytest.mark.parametrize("topic", ["Should we build more reactors?", "Faut-il plus de réacteurs ?"])
def test_other_languages_get_their_sides_whatever_the_language_of_the_question(model, topic):
    texts = pd.DataFrame({"text": list(ABROAD)})
    assert map_arguments(texts, topic, model=model, fast=True).positions[
        "position"
    ].tolist() == list(ABROAD.values())
