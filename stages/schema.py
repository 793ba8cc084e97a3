"""What params.yaml may hold."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    NonNegativeInt,
    ValidationInfo,
    field_validator,
)

from argsift.settings import Settings
from argsift_lab.corpora.entries import Download, Extension
from argsift_lab.corpora.own import OwnCorpus
from argsift_lab.corpora.splits import Experiment
from argsift_lab.corpora.voted import Consolidation
from argsift_lab.evaluation.options import Agreement, Tuning
from argsift_lab.export.entry import Export
from argsift_lab.export.measure_entry import Measure
from argsift_lab.names import Distinct, FileName, Name
from argsift_lab.study.entries import ContrastiveRun, Study, StudyBaseline, StudyRun
from argsift_lab.systems.core.registry import system_class
from argsift_lab.systems.embedders.options import Embedder
from argsift_lab.systems.lstm.options import LstmRecipe
from argsift_lab.systems.vectors.options import VectorSimilarity
from stages.map_entry import Map


class Lstm(Experiment):
    embedder: Name
    train: LstmRecipe


class SystemEntry(Experiment):
    """A system of any kind in the registry."""

    kind: str
    train: Any

    @field_validator("kind")
    @classmethod
    def _is_registered(cls, kind: str) -> str:
        system_class(kind)
        return kind

    @field_validator("train")
    @classmethod
    def _fits_the_kind(cls, train: Any, info: ValidationInfo) -> Any:
        if "kind" not in info.data:
            return train
        return system_class(info.data["kind"]).Recipe.model_validate(train)

    @property
    def task(self) -> str:
        return system_class(self.kind).task


class Report(Settings):
    title: str
    notice: str = ""


class Params(Settings):
    format: Literal[2]
    seeds: Annotated[list[NonNegativeInt], Field(min_length=1), Distinct]
    corpora: Annotated[list[Name], Distinct]
    downloads: dict[FileName, Download]
    own_corpora: dict[Name, OwnCorpus]
    consolidate: dict[Name, Consolidation]
    tune: Tuning
    exports: dict[Name, Export]
    measures: dict[Name, Measure]
    maps: dict[Name, Map]
    report: Report
    # Optional, with the same defaults under `vars` in dvc.yaml.
    extended: dict[Name, Extension] = {}
    embedders: dict[Name, Embedder] = {}
    lstms: dict[Name, Lstm] = {}
    vector_similarities: dict[Name, VectorSimilarity] = {}
    systems: dict[Name, SystemEntry] = {}
    agreements: dict[Name, Agreement] = {}
    studies: dict[Name, Study] = {}
    study_baselines: dict[Name, StudyBaseline] = {}
    study_runs: dict[Name, StudyRun] = {}
    contrastive_runs: dict[Name, ContrastiveRun] = {}

    @property
    def corpus_names(self) -> list[str]:
        return [*self.corpora, *self.own_corpora, *self.consolidate, *self.extended]

    @property
    def input_paths(self) -> list[Path]:
        """The user's files and folders that stages read."""
        paths = [corpus.path for corpus in self.own_corpora.values()]
        paths += [Path(download.url) for download in self.downloads.values()]
        for entry in self.maps.values():
            paths += [entry.input, *entry.optional_files.values()]
        return paths
