"""Validate params.yaml, name missing corpora, write the fingerprints and list the runs to score."""

import os
from pathlib import Path

from argsift.storage.files import write_json
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.sharing import protect_restricted_text
from stages.fingerprints import write_fingerprints
from stages.leftovers import remove_leftovers
from stages.plan import planned_runs
from stages.schema import Params
from stages.script import run
from stages.validation import load_params

RAW, EMBEDDERS = Path("data/raw"), Path("data/embedders")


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
    if warning := protect_restricted_text(Path(), params.corpora):
        print(warning)
    remove_leftovers(params)
    write_fingerprints(params)
    write_json(out, planned_runs(params))
    write_json(studies, list(params.studies))


if __name__ == "__main__":
    run(main)
