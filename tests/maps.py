"""A stand-in for the map models that reads key words, so that a map's content can be exact."""

import numpy as np
import pandas as pd

from argsift.models.manifest import SHIPPED, Manifest
from argsift.models.model import MapModel
from argsift.models.thresholds import Thresholds
from argsift.stances import PROBABILITY_COLUMNS, STANCES

SIDES = {"good": "pro", "bad": "con"}
SUBJECTS = ["air", "noise", "trade", "cost"]
# The stand-in's own, so that shipping other weights changes none of its maps.
THRESHOLDS = Thresholds(argument_threshold=0.8, temperature=1.141, none_bias=0.59).model_dump()
THRESHOLDS["cluster_threshold"] = 0.19


def classify(self, topic, texts, progress=False):
    stances = [
        next((SIDES[word] for word in SIDES if word in text.lower()), "none") for text in texts
    ]
    rows = []
    for text, stance in zip(texts, stances, strict=True):
        if "nearby" in text and stance != "none":
            rows.append(
                [0.6 if one == stance else 0.05 if one == "none" else 0.35 for one in STANCES]
            )
        else:
            rows.append([0.9 if one == stance else 0.05 for one in STANCES])
    return pd.DataFrame(rows, columns=PROBABILITY_COLUMNS).assign(cut=False)


def vectors(self, topic, texts, progress=False, multilingual=False):
    """Alike if they share a subject. Air and noise are near enough to merge in a coarser map."""
    axes = np.eye(len(SUBJECTS) + 1)
    near = self.manifest.cluster_threshold - 0.07
    axes[1, :2] = near, np.sqrt(1 - near**2)
    return axes[
        [next((n for n, word in enumerate(SUBJECTS) if word in text.lower()), -1) for text in texts]
    ]


def vectors_of_all_subjects(self, topic, texts, progress=False, multilingual=False):
    counts = np.sqrt([[text.count(word) for word in SUBJECTS] for text in texts])
    return counts / np.linalg.norm(counts, axis=1, keepdims=True)


def use_key_words(monkeypatch):
    read = Manifest.read

    def read_with_fixed_thresholds(folder):
        return read(folder).model_copy(update=THRESHOLDS if folder == SHIPPED else {})

    monkeypatch.setattr(Manifest, "read", read_with_fixed_thresholds)
    monkeypatch.setattr(MapModel, "classify", classify)
    monkeypatch.setattr(MapModel, "vectors", vectors)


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
