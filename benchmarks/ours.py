"""The shipped models: their time once loaded, and their scores."""

from pathlib import Path

import pandas as pd

from argsift.clustering.vectors import cluster_vectors
from argsift.mapping.decision import decide
from argsift.mapping.points import find_points
from argsift.mapping.similarity import pair_similarities
from argsift.models.model import open_model
from argsift_lab.corpora.readers import argkp, ukp_aspect, ukp_sentential
from argsift_lab.evaluation.map_scores import AS_GIVEN, score_map
from argsift_lab.evaluation.metrics import pair_f_scores
from benchmarks.process import seconds
from benchmarks.rows import TOPIC
from benchmarks.texts import read

MODEL = open_model()
ON_ARGKP = ["found", "right_side", "ari", "ari_within_sides"]
HELD_OUT = ["gun control", "school uniforms"]


def warm_up() -> None:
    MODEL.classify(TOPIC, ["This loads the model."])
    MODEL.vectors(TOPIC, ["This loads the model."])


def classify(path: Path) -> float:
    warm_up()
    return seconds(lambda: MODEL.classify(TOPIC, read(path)))


def cluster(path: Path) -> float:
    warm_up()
    thresholds = [MODEL.manifest.cluster_threshold]
    return seconds(lambda: cluster_vectors(MODEL.vectors(TOPIC, read(path)), thresholds))


def scores(mirror: Path, share: float) -> dict[str, float]:
    web = ukp_sentential(mirror / "ukp_sentential").assign(point=None)
    web = _map_scores(web[(web["split"] == "test") & web["topic"].isin(HELD_OUT)], share)
    motions = _map_scores(argkp(mirror / "argkp").query("split == 'dev'"), share)
    pairs = ukp_aspect(mirror / "ukp_aspect").sample(frac=share, random_state=0)
    pairs["same"] = pair_similarities(MODEL, pairs) > MODEL.manifest.cluster_threshold
    f_means = [
        pair_f_scores(part["similar"].to_numpy(), part["same"].to_numpy())["f_mean"]
        for _, part in pairs.groupby("topic")
    ]
    return {
        "UKP Sentential test, macro-F1": web["macro_f1"],
        **{f"ArgKP dev, {metric}": motions[metric] for metric in ON_ARGKP},
        "UKP ASPECT, F-mean on pairs": sum(f_means) / len(f_means),
    }


def _map_scores(rows: pd.DataFrame, share: float) -> pd.Series:
    rows = rows[["topic", "sentence", "label", "point"]]
    rows = rows.sample(frac=share, random_state=0, ignore_index=True)
    parts = []
    for topic, part in rows.assign(text=rows["sentence"], comment=rows.index).groupby("topic"):
        part = part.join(
            decide(MODEL.classify(topic, list(part["text"])), MODEL.manifest).set_index(part.index)
        )
        points = find_points(topic, part, MODEL, MODEL.manifest.cluster_threshold)
        parts.append(part.assign(cluster=points.levels[points.main].membership))
    mapped = pd.concat(parts).rename(columns={"stance": "predicted"}).assign(wording=AS_GIVEN)
    return pd.DataFrame(score_map(mapped)).groupby("metric", sort=False)["value"].mean()
