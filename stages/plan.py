"""The runs that params.yaml asks for, each with the names that its scores get."""

from pathlib import Path
from typing import Any, NamedTuple

from argsift_lab.corpora.splits import Experiment
from argsift_lab.training.recipe import SimilarityTraining
from stages.schema import Params

PREPARED, PREDICTIONS = Path("data/prepared"), Path("results/predictions")
TASK_BY_SECTION = {
    "systems": None,  # Its kind says.
    "lstms": "classification",
    "vector_similarities": "similarity",
    "measures": "map",
    "agreements": "agreement",
}
SEEDED = ("systems", "lstms")


class ScoredEntry(NamedTuple):
    section: str
    name: str
    task: str
    entry: Any


def scored_entries(params: Params) -> list[ScoredEntry]:
    return [
        ScoredEntry(section, name, task or entry.task, entry)
        for section, task in TASK_BY_SECTION.items()
        for name, entry in getattr(params, section).items()
    ]


def planned_runs(params: Params) -> list[dict[str, Any]]:
    runs: list[dict[str, Any]] = []
    for scored in scored_entries(params):
        seeds = [str(seed) for seed in params.seeds] if scored.section in SEEDED else [""]
        for seed in seeds:
            stem = f"{scored.name}.{seed}" if seed else scored.name
            runs.append(
                {
                    "name": scored.name,
                    "task": scored.task,
                    "seed": seed,
                    "file": (PREDICTIONS / f"{stem}.parquet").as_posix(),
                    "decision_rule": scored.name in params.tune.decision_rule,
                    **_labels(params, scored.name, scored.entry),
                }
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
    recipe = getattr(entry, "train", None)
    if isinstance(recipe, SimilarityTraining) and recipe.topics:
        system, protocol = f"{system}, topics: {recipe.topics}", "learning_curve"
    if corpus in params.extended:
        system += " (extra data)"
    if isinstance(entry, Experiment) and entry.split.only_folds:
        system += " (partial)"
    while corpus in params.extended:
        corpus = params.extended[corpus].corpus
    return {"corpus": corpus, "protocol": protocol, "system": system}
