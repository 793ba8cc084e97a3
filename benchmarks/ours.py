"""The shipped models: their time once loaded, and their scores."""

from pathlib import Path

import pandas as pd

from argsift.clustering.vectors import cluster_vectors
from argsift.corpora.readers import argkp, ukp_aspect, ukp_sentential
from argsift.evaluation.map_scores import AS_GIVEN, score_map
from argsift.evaluation.metrics import pair_f_scores
from argsift.mapping.manifest import SHIPPED, Manifest
from argsift.mapping.model import MapModel
from argsift.mapping.points import find_points
from benchmarks.process import seconds
from benchmarks.rows import TOPIC
from benchmarks.texts import read

MODEL = MapModel(SHIPPED, Manifest.read(SHIPPED))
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
    pairs["same"] = MODEL.similarities(pairs) > MODEL.manifest.cluster_threshold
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
        part = part.join(MODEL.classify(topic, list(part["text"])).set_index(part.index))
        points = find_points(topic, part, MODEL, MODEL.manifest.cluster_threshold)
        parts.append(part.assign(cluster=points.levels[points.main].membership))
    mapped = pd.concat(parts).rename(columns={"stance": "predicted"}).assign(wording=AS_GIVEN)
    return pd.DataFrame(score_map(mapped)).groupby("metric", sort=False)["value"].mean()
