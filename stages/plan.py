"""The runs that params.yaml asks for, each with the names that its scores get."""

from pathlib import Path
from typing import Any

from stages.schema import Experiment, Params, Similarity

PREPARED, PREDICTIONS = Path("data/prepared"), Path("results/predictions")
TASK_BY_SECTION = {
    "classifiers": "classification",
    "lstms": "classification",
    "similarities": "similarity",
    "embeddings": "similarity",
    "vector_similarities": "similarity",
    "measures": "map",
    "agreements": "agreement",
}
SEEDED = ("classifiers", "lstms", "similarities")


def planned_runs(params: Params) -> list[dict[str, Any]]:
    runs = []
    for section, task in TASK_BY_SECTION.items():
        for name, entry in getattr(params, section).items():
            for seed in map(str, params.seeds if section in SEEDED else [""]):
                file = PREDICTIONS / ".".join(filter(None, [name, seed, "parquet"]))
                runs.append(
                    {"name": name, "task": task, "seed": seed, "file": file.as_posix()}
                    | {"decision_rule": name in params.tune.decision_rule}
                    | _labels(params, name, entry)
                )
    for corpus in dict.fromkeys(run["corpus"] for run in runs if run["task"] == "similarity"):
        file = PREPARED / f"{corpus}.parquet"
        runs.append(
            {"name": f"{corpus}.labels", "task": "labels", "seed": "", "file": file.as_posix()}
            | {"corpus": corpus, "protocol": "labels", "system": "gold labels"}
        )
    return runs


def _labels(params: Params, name: str, entry: Any) -> dict[str, str]:
    corpus = entry.votes if name in params.agreements else entry.corpus
    system, protocol = entry.system or name, ""
    if isinstance(entry, Similarity) and entry.train.topics:
        system, protocol = f"{system}, topics: {entry.train.topics}", "learning_curve"
    if corpus in params.extended:
        system += " (extra data)"
    if isinstance(entry, Experiment) and entry.split.only_folds:
        system += " (partial)"
    while corpus in params.extended:
        corpus = params.extended[corpus].corpus
    return {"corpus": corpus, "protocol": protocol, "system": system}
