"""A student learns its teacher's probabilities, and no label."""

import numpy as np
import pandas as pd

from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.export.teaching import soft_labels
from argsift_lab.export.terms import restrictions
from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.training.recipe import AnyClassifierRecipe
from tests.maps import key_word_model


def test_the_teacher_labels_each_comment_and_each_of_its_sentences_once():
    teacher = key_word_model()
    texts = ["It is good for air. It is bad for trade.", "It is good for air.", "It is here."]
    rows = pd.DataFrame({"corpus": "c", "topic": ["cars", "cars", "buses"], "sentence": texts})
    taught = soft_labels(rows.assign(label="con").set_axis([7, 3, 5]), teacher)
    assert list(taught["sentence"]) == [*texts, "It is bad for trade."]
    assert list(taught["topic"]) == ["cars", "cars", "buses", "cars"]
    assert "label" not in taught
    likeliest = taught[PROBABILITY_COLUMNS].idxmax(axis=1)
    assert list(likeliest[1:]) == ["p_pro", "p_none", "p_con"]


def test_a_student_learns_the_doubt_as_well_as_the_side(tiny_encoder):
    probabilities = [[0.7, 0.2, 0.1], [0.1, 0.5, 0.4]]
    rows = pd.DataFrame(probabilities, columns=PROBABILITY_COLUMNS)
    rows = rows.assign(topic="school", sentence=["it is good", "the cost is high"])
    recipe = AnyClassifierRecipe(model=tiny_encoder, epochs=150, learning_rate=3e-3, dropout=False)
    student = StanceClassifier.distil(rows, recipe, seed=0)
    learned = student.probabilities(list(rows["topic"]), list(rows["sentence"]))
    np.testing.assert_allclose(learned, probabilities, atol=0.03)


def test_a_student_adds_only_the_restrictions_that_its_teacher_lacks():
    inherited = restrictions(["ukp_aspect", "ukp_sentential"])
    assert restrictions(["ukp_sentential", "argkp"], inherited) == inherited
    assert restrictions(["abstrct"], inherited) == [*inherited, *restrictions(["abstrct"])]
    assert len(inherited) == len(restrictions(["abstrct"])) == 1
