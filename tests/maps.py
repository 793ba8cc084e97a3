"""A stand-in for the map models that reads key words, so that a map's content can be exact."""

from functools import partial

import numpy as np
import pandas as pd

import argsift
from argsift.stances import STANCES
from tests.stand_ins import StandInClassifier, StandInEncoder, stand_in_model

SIDES = {"good": "pro", "bad": "con"}
SUBJECTS = ["air", "noise", "trade", "cost"]
CLUSTER_THRESHOLD = 0.19


def stance_by_key_word(claim, text):
    stance = next((SIDES[word] for word in SIDES if word in text.lower()), "none")
    if "nearby" in text and stance != "none":
        return [0.6 if one == stance else 0.05 if one == "none" else 0.35 for one in STANCES]
    return [0.9 if one == stance else 0.05 for one in STANCES]


def first_subject(text):
    """Alike if they share a subject. Air and noise are near enough to merge in a coarser map."""
    axes = np.eye(len(SUBJECTS) + 1)
    near = CLUSTER_THRESHOLD - 0.07
    axes[1, :2] = near, np.sqrt(1 - near**2)
    return axes[next((n for n, word in enumerate(SUBJECTS) if word in text.lower()), -1)]


def all_subjects(text):
    counts = np.sqrt([text.count(word) for word in SUBJECTS])
    return counts / np.linalg.norm(counts)


def key_word_model(probabilities=stance_by_key_word, vector=first_subject):
    """A new model, which shares no stored judgements with another."""
    return stand_in_model(
        StandInClassifier(probabilities),
        StandInEncoder(vector, cluster_threshold=CLUSTER_THRESHOLD),
        argument_threshold=0.8,
        temperature=1.141,
        none_bias=0.59,
        restrictions=["The models are for non-commercial use only."],
    )


KEY_WORDS = key_word_model()
# The public calls, with the stand-in unless they are given another `model`.
map_arguments = partial(argsift.map_arguments, model=KEY_WORDS)
search_arguments = partial(argsift.search_arguments, model=KEY_WORDS)
Review = partial(argsift.Review, model=KEY_WORDS)


def key_words_for_commands(monkeypatch):
    """A command line can name a model folder only, so here every folder opens as the stand-in."""
    monkeypatch.setattr("argsift.models.model.open_model", lambda folder=None: KEY_WORDS)


MARKUP = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1> bad cost"
COMMENTS = pd.DataFrame(
    [
        ("001", "Resident", "😀 I live here. Good for the air that we breathe. Good clean air!"),
        (
            "002",
            "resident ",
            "It would be so good for the air, and I say so at great length " + "again " * 20,
        ),
        ("003", "Trader", "Bad for trade."),
        ("004", "Trader", "Bad for trade."),
        ("005", "Trader", "  "),
        ("006", "Trader", "Good for trade? Bad for trade."),
        ("007", "", "NA"),
        ("008", "Resident", "Less noise is good. Bad air nearby."),
        ("009", "Resident", "=good noise levels"),
        ("010", "<b>Trader</b>", MARKUP),
    ],
    columns=["id", "who", "comment"],
)
TWO_POINTS = pd.DataFrame(
    {
        "comment": [
            *("Good for air.", "The air is good.", "Good for trade.", "The trade is good."),
            *("Good air, good air, good trade.", "Bad for trade.", "The trade is bad."),
        ]
    }
)
