"""Validate params.yaml, name the corpora that are missing, and list the runs to summarise."""

import os
from pathlib import Path

from argsift.files import write_json
from argsift_lab.corpora.catalogue import CATALOGUE
from stages.plan import PREDICTIONS, PREPARED, planned_runs
from stages.schema import Params, load_params
from stages.script import run
from stages.study_schema import unplanned_predictions

RAW, EMBEDDERS = Path("data/raw"), Path("data/embedders")


def leftovers(params: Params) -> list[Path]:
    """Outputs of removed entries. Stages depend on these folders whole, so they must go."""
    planned = {Path(entry["file"]) for entry in planned_runs(params)}
    planned |= {PREPARED / f"{name}.parquet" for name in params.corpus_names}
    found = {*PREPARED.glob("*.parquet"), *PREDICTIONS.glob("*.parquet")}
    return sorted(found - planned | unplanned_predictions(params.model_dump()))


def remove_leftovers(params: Params) -> None:
    for path in leftovers(params):
        print(f"Removing {path}: params.yaml no longer asks for it. DVC's cache keeps it.")
        path.unlink()


def missing_corpora(params: Params) -> list[str]:
    """What to do about each corpus or embedder that must be placed by hand and is not there."""
    mirror, notices = os.environ.get("ARGSIFT_MIRROR"), []
    for name in params.corpora:
        corpus = CATALOGUE[name]
        places = [RAW / name, *([Path(mirror) / name] if mirror else [])]
        if corpus.by_hand and not any(map(corpus.is_in, places)):
            unless = "Unless the mirror has it, the" if mirror else "The"
            notices.append(f"{corpus.steps(RAW / name)}\n{unless} run goes on without it.")
    for name, embedder in params.embedders.items():
        if not embedder.is_in(EMBEDDERS / name):
            notices.append(f"{embedder.steps(EMBEDDERS / name)}\nThe run goes on without it.")
    return notices


def main(out: Path, studies: Path) -> None:
    params = load_params()
    for notice in missing_corpora(params):
        print(notice)
    remove_leftovers(params)
    write_json(out, planned_runs(params))
    write_json(studies, list(params.studies))


if __name__ == "__main__":
    run(main)
