"""Extra training rows never bring a held-out subject into a fold."""

from functools import cache

import pandas as pd
import pytest

from argsift import InputError
from argsift_lab.corpora.readers import READERS
from argsift_lab.corpora.splits import Split, split_corpus
from argsift_lab.corpora.subjects import touching

OWN = pd.DataFrame({"topic": ["death penalty", "school lunches"], "sentence": "x", "split": None})
EXTRA = pd.DataFrame(
    [
        ("We should abolish capital punishment", "reworded"),
        ("We should ban guns", "Guns kill more than the death penalty does."),
        ("We should subsidize free lunch", "unlisted"),
        ("We should ban zoos", "unrelated"),
    ],
    columns=["topic", "sentence"],
).assign(split="extra")


def test_extra_rows_are_only_trained_on_and_never_on_the_held_out_subject():
    folds = split_corpus(pd.concat([OWN, EXTRA]), Split(method="leave_one_topic_out", dev=0))
    extra = folds[folds["split"] == "extra"]
    assert set(extra["role"]) == {"train"}
    kept = [[topic.split()[-1] for topic in rows["topic"]] for _, rows in extra.groupby("fold")]
    assert kept == [["lunch", "zoos"], ["punishment", "guns", "zoos"]]


def test_only_some_folds_keep_their_numbers():
    split = {"method": "leave_one_topic_out", "dev": 0}
    assert set(split_corpus(OWN, Split(**split, only_folds=[1]))["fold"]) == {1}
    with pytest.raises(InputError, match="numbered 0 to 1"):
        split_corpus(OWN, Split(**split, only_folds=[2]))


@cache
def corpus(mirror, name):
    return READERS[name](mirror / name)[["topic"]].drop_duplicates()


@pytest.mark.parametrize(
    ("held_out", "wordings"),
    [
        ("abortion", ["partial birth", "right to choose", "abortion be"]),
        ("cloning", ["human cloning", "Stem cell"]),
        ("death penalty", ["capital punishment", "the death penalty"]),
        ("gun control", ["bear arms", "increase gun"]),
        ("marijuana legalization", ["cannabis"]),
        ("minimum wage", ["set a minimum"]),
        ("nuclear energy", ["nuclear power", "nuclear waste"]),
        ("school uniforms", ["school uniform"]),
        ("gay marriage", ["same sex", "same-sex"]),
        ("Fracking", ["hydraulic"]),
        ("Gmo", ["genetically modified"]),
        ("Organ donation", ["organ trade", "human organs"]),
        ("Wind power", ["wind turbines", "wind energy"]),
        ("We should further exploit nuclear power", ["nuclear energy"]),
        ("We should ban human cloning", ["Stem cell"]),
        ("We should legalize doping in sport", ["performance-enhancing"]),
    ],
)
def test_the_real_corporas_wordings_of_a_subject_are_all_dropped(mirror, held_out, wordings):
    names = ["argkp", "iam", "ibm_evidence", "ukp_sentential", "ukp_aspect", "afs"]
    rows = pd.concat((corpus(mirror, name) for name in names), ignore_index=True)
    dropped = touching(rows, [held_out])
    assert dropped.mean() < 0.1
    for wording in wordings:
        worded = rows["topic"].str.contains(wording)
        assert worded.any()
        assert dropped[worded].all()
