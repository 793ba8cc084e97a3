"""Validate params.yaml, name the corpora that are missing, and list the runs to summarise."""

import os
from pathlib import Path

from argsift.corpora.catalogue import CATALOGUE
from argsift.files import write_json
from stages.schema import SHAPE_BY_SECTION, Params, load_params
from stages.script import run

RAW, PREPARED, PREDICTIONS = Path("data/raw"), Path("data/prepared"), Path("results/predictions")
SEEDED = ("classifiers", "similarities")


def planned_runs(params: Params) -> list[dict[str, str]]:
    runs = []
    for section in SHAPE_BY_SECTION:
        for name, entry in getattr(params, section).items():
            for seed in map(str, params.seeds if section in SEEDED else [""]):
                file = PREDICTIONS / ".".join(filter(None, [name, seed, "parquet"]))
                runs.append(
                    {
                        "name": name,
                        "section": section,
                        "corpus": entry.corpus,
                        "system": entry.system or name,
                        "seed": seed,
                        "file": file.as_posix(),
                    }
                )
    return runs


def leftovers(params: Params) -> list[Path]:
    """Outputs of removed entries. Stages depend on these folders whole, so they must go."""
    planned = {Path(entry["file"]) for entry in planned_runs(params)}
    planned |= {PREPARED / f"{name}.parquet" for name in params.corpus_names}
    return sorted({*PREPARED.glob("*.parquet"), *PREDICTIONS.glob("*.parquet")} - planned)


def remove_leftovers(params: Params) -> None:
    for path in leftovers(params):
        print(f"Removing {path}: params.yaml no longer asks for it. DVC's cache keeps it.")
        path.unlink()


def missing_corpora(params: Params) -> list[str]:
    """What to do about each corpus that must be placed by hand and is not there."""
    mirror, notices = os.environ.get("ARGSIFT_MIRROR"), []
    for name in params.corpora:
        corpus = CATALOGUE[name]
        places = [RAW / name, *([Path(mirror) / name] if mirror else [])]
        if corpus.by_hand and not any(map(corpus.is_in, places)):
            unless = "Unless the mirror has it, the" if mirror else "The"
            notices.append(f"{corpus.steps(RAW / name)}\n{unless} run goes on without it.")
    return notices


def main(out: Path) -> None:
    params = load_params()
    for notice in missing_corpora(params):
        print(notice)
    remove_leftovers(params)
    write_json(out, planned_runs(params))


if __name__ == "__main__":
    run(main)
