"""The shipped models: their time once loaded, and their scores."""

from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score, roc_auc_score

from argsift.clustering.vectors import cluster_vectors
from argsift.crowd.pair_similarity import pair_similarities
from argsift.models.model import open_model
from argsift.models.protocol import under
from argsift.stances import PROBABILITY_COLUMNS, STANCES
from argsift_lab.corpora.readers import argkp, ukp_aspect, ukp_sentential
from benchmarks.process import seconds
from benchmarks.rows import TOPIC
from benchmarks.texts import read

MODEL = open_model()
UKP_TOPICS = ["gun control", "school uniforms"]


def warm_up() -> None:
    MODEL.classify([(TOPIC, "This loads the model.")], [False], carefully=True)
    MODEL.encoder.embed(TOPIC, ["This loads the model."])


def classify(path: Path) -> float:
    warm_up()
    return seconds(lambda: MODEL.classifier.classify(under(TOPIC, read(path))))


def cluster(path: Path) -> float:
    warm_up()
    thresholds = [MODEL.encoder.cutoffs.cluster_threshold]
    return seconds(lambda: cluster_vectors(MODEL.encoder.embed(TOPIC, read(path)), thresholds))


def scores(mirror: Path, share: float) -> dict[str, float]:
    """Of the networks alone, to compare engines. A stance is the likeliest of the three."""
    web = ukp_sentential(mirror / "ukp_sentential").query("split == 'test'")
    web = web[web["topic"].isin(UKP_TOPICS)].sample(frac=share, random_state=0)
    motions = argkp(mirror / "argkp").query("split == 'dev'").sample(frac=share, random_state=0)
    pairs = ukp_aspect(mirror / "ukp_aspect").sample(frac=share, random_state=0)
    pairs["score"] = pair_similarities(MODEL, pairs)
    return {
        "UKP Sentential test, macro-F1": f1_score(web["label"], _stances(web), average="macro"),
        "ArgKP dev, accuracy": (motions["label"] == _stances(motions)).mean(),
        "UKP ASPECT, area under the ROC curve": roc_auc_score(pairs["similar"], pairs["score"]),
    }


def _stances(rows: pd.DataFrame) -> pd.Series:
    stances = pd.Series("", rows.index)
    for topic, part in rows.groupby("topic"):
        classified = MODEL.classifier.classify(under(str(topic), part["sentence"]))
        likeliest = classified[PROBABILITY_COLUMNS].to_numpy().argmax(axis=1)
        stances[part.index] = [STANCES[column] for column in likeliest]
    return stances
