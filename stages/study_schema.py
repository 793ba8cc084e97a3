"""The runs and corpora of each study in params.yaml, and whether they agree."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from argsift_lab.study.entries import ContrastiveRun, Study, StudyBaseline, StudyRun
from argsift_lab.study.options import Grid

RESULTS = Path("results/study")
Entry = StudyBaseline | StudyRun
SECTIONS: dict[str, type[Entry]] = {
    "study_baselines": StudyBaseline,
    "study_runs": StudyRun,
    "contrastive_runs": ContrastiveRun,
}


def entries(params: Mapping[str, Any]) -> Iterator[tuple[str, str, Entry]]:
    """Every run of every study, with its section and name."""
    for section, kind in SECTIONS.items():
        for name, entry in params.get(section, {}).items():
            yield section, name, kind.model_validate(entry)


def study_corpora(params: Mapping[str, Any], study: str) -> list[str]:
    own = [name for name, own in params["own_corpora"].items() if study in own.get("studies", [])]
    # Sorted, since DVC does not notice a new order of entries.
    return list(dict.fromkeys([*params["studies"][study]["corpora"], *sorted(own)]))


def predictions_file(name: str, entry: Entry) -> Path:
    return RESULTS / entry.study / "predictions" / f"{name}.parquet"


def unplanned_predictions(params: Mapping[str, Any]) -> set[Path]:
    planned = {predictions_file(name, entry) for _, name, entry in entries(params)}
    return set(RESULTS.glob("*/predictions/*.parquet")) - planned


def check_studies(params: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Refuses entries that disagree, and yields each key and corpus that must hold sentences."""
    studies = {name: Study(**study) for name, study in params["studies"].items()}
    named = [(f"{section}.{name}.study", entry.study) for section, name, entry in entries(params)]
    if idle := set(studies) - {study for _, study in named}:
        raise ValueError(f"studies.{min(idle)}: no run or baseline names this study")
    for name, own in params["own_corpora"].items():
        named += [(f"own_corpora.{name}.studies", study) for study in own["studies"]]
    for key, study in named:
        if study not in studies:
            raise ValueError(f"{key}: {study!r} is not one of the studies {', '.join(studies)}")
    for study in studies:
        if len(study_corpora(params, study)) < 2:
            raise ValueError(f"studies.{study}.corpora: a study needs two corpora or more")
        yield from ((f"studies.{study}.corpora", corpus) for corpus in study_corpora(params, study))
        key, extra = f"studies.{study}.draw.extra", studies[study].draw.extra
        if tested := set(extra) & set(study_corpora(params, study)):
            raise ValueError(f"{key}: {min(tested)} is one of the study's own corpora")
        yield from ((key, corpus) for corpus in extra)

    taken: dict[object, str] = {}
    for section, name, entry in entries(params):
        key, grid = f"{section}.{name}", Grid(**entry.grid.model_dump())
        if undrawn := set(grid.seeds) - set(studies[entry.study].draw.seeds):
            raise ValueError(f"{key}.grid.seeds: {min(undrawn)} is not among its study's seeds")
        for part in product(grid.protocols, grid.manipulations, grid.seeds):
            if (first := taken.setdefault((entry.study, entry.label(name), part), key)) != key:
                raise ValueError(f"{key} repeats a run of {first} under the same system name")
        if isinstance(entry, ContrastiveRun):
            if set(study_corpora(params, entry.study)) <= set(entry.pretrain.corpora):
                raise ValueError(f"{key}.pretrain.corpora: no corpus is left as a target")
            yield from ((f"{key}.pretrain.corpora", corpus) for corpus in entry.pretrain.corpora)
