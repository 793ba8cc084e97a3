"""What params.yaml may hold."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    NonNegativeInt,
    ValidationError,
    model_validator,
)
from ruamel.yaml import YAMLError

from argsift.crowd.options import AgreementOptions
from argsift.errors import InputError
from argsift.mapping.options import MapOptions
from argsift.settings import Distinct, Settings, explain
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.entries import Consolidation, Download, Extension
from argsift_lab.corpora.own import OwnCorpus, check_labels
from argsift_lab.corpora.splits import Split
from argsift_lab.evaluation.options import Tuning
from argsift_lab.export.entry import Export
from argsift_lab.export.measure_entry import Measure
from argsift_lab.names import FileName, Name
from argsift_lab.systems.embedders.options import Embedder
from argsift_lab.systems.untrained.options import Embedding
from argsift_lab.training.recipe import (
    ClassifierTraining,
    LstmRecipe,
    SimilarityTraining,
)
from stages.script import params
from stages.study_schema import ContrastiveRun, Study, StudyBaseline, StudyRun, check_studies


class Experiment(Settings):
    corpus: Name
    split: Split
    system: str | None = None


class Classifier(Experiment):
    train: ClassifierTraining


class Similarity(Experiment):
    train: SimilarityTraining


class Untrained(Experiment):
    embed: Embedding


class Lstm(Experiment):
    embedder: Name
    train: LstmRecipe


class VectorSimilarity(Experiment):
    embedder: Name
    method: Literal["cosine", "svr"] = "cosine"


class Map(Settings):
    input: Path
    model: Path
    options: MapOptions


class Report(Settings):
    title: str
    notice: str = ""


class Params(Settings):
    format: Literal[1]
    seeds: Annotated[list[NonNegativeInt], Field(min_length=1), Distinct]
    corpora: Annotated[list[Name], Distinct]
    downloads: dict[FileName, Download]
    own_corpora: dict[Name, OwnCorpus]
    consolidate: dict[Name, Consolidation]
    classifiers: dict[Name, Classifier]
    similarities: dict[Name, Similarity]
    embeddings: dict[Name, Untrained]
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
    agreements: dict[Name, AgreementOptions] = {}
    studies: dict[Name, Study] = {}
    study_baselines: dict[Name, StudyBaseline] = {}
    study_runs: dict[Name, StudyRun] = {}
    contrastive_runs: dict[Name, ContrastiveRun] = {}

    @property
    def corpus_names(self) -> list[str]:
        return [*self.corpora, *self.own_corpora, *self.consolidate, *self.extended]

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        if unknown := set(self.corpora) - set(CATALOGUE):
            raise ValueError(f"corpora: {min(unknown)!r} is not one of {', '.join(CATALOGUE)}")
        runs = [name for key in (*SHAPE_BY_SECTION, "agreements") for name in getattr(self, key)]
        if not runs:
            raise ValueError("classifiers, similarities, embeddings and measures are all empty")
        runs += [*self.study_baselines, *self.study_runs, *self.contrastive_runs]
        for names in (self.corpus_names, runs):
            if repeated := {name for name in names if names.count(name) > 1}:
                raise ValueError(f"the name {min(repeated)!r} is used in two sections")
        self._check_shapes()
        self._check_references()
        self._check_seeds()
        return self

    def _check_seeds(self) -> None:
        for section in ("classifiers", "similarities"):
            for name, entry in getattr(self, section).items():
                seeds = [seed for first in self.seeds for seed in entry.train.seeds_from(first)]
                if len(set(seeds)) < len(seeds):
                    raise ValueError(f"{section}.{name}.train.runs: the seeds {seeds} repeat")

    def _check_references(self) -> None:
        references = [
            (f"{section}.{name}.embedder", entry.embedder, list(self.embedders))
            for section in ("lstms", "vector_similarities")
            for name, entry in getattr(self, section).items()
        ]
        similarities = [*self.similarities, *self.embeddings, *self.vector_similarities]
        for key, known in [
            ("other_clusterings", similarities),
            ("decision_rule", [*self.classifiers, *self.lstms]),
        ]:
            references += [(f"tune.{key}", name, known) for name in getattr(self.tune, key)]
        for key, name, known in references:
            if name not in known:
                raise ValueError(f"{key}: {name!r} is not one of [{', '.join(known)}]")

    def _check_shapes(self) -> None:
        shapes: dict[str, str] = {name: CATALOGUE[name].shape for name in self.corpora}
        for name, own in self.own_corpora.items():
            shapes[name] = f"unlabelled {own.shape}" if own.unlabelled else own.shape

        def expect(key: str, corpus: str, *wanted: str) -> None:
            if corpus not in shapes:
                raise ValueError(f"{key}: {corpus!r} is not one of the corpora {', '.join(shapes)}")
            if shapes[corpus] not in wanted:
                raise ValueError(f"{key}: {corpus!r} holds {shapes[corpus]}, not {wanted[0]}")

        for name, entry in self.consolidate.items():
            expect(f"consolidate.{name}.votes", entry.votes, "votes")
            items = ("pairs", "sentences", "unlabelled pairs", "unlabelled sentences")
            expect(f"consolidate.{name}.items", entry.items, *items)
            shapes[name] = shapes[entry.items].removeprefix("unlabelled ")
            if shapes[name] == "pairs" and not entry.labels:
                raise ValueError(f"consolidate.{name}.labels: pairs need a grade for each label")
            check_labels(entry.labels, shapes[name], f"consolidate.{name}.labels")
        for name, extension in self.extended.items():
            expect(f"extended.{name}.corpus", extension.corpus, "sentences", "pairs")
            expect(f"extended.{name}.extra", extension.extra, shapes[extension.corpus])
            shapes[name] = shapes[extension.corpus]
        for name, agreement in self.agreements.items():
            expect(f"agreements.{name}.votes", agreement.votes, "votes")
            if agreement.items:
                expect(f"agreements.{name}.items", agreement.items, "pairs", "unlabelled pairs")
        for section, shape in SHAPE_BY_SECTION.items():
            for name, run in getattr(self, section).items():
                expect(f"{section}.{name}.corpus", run.corpus, shape)
        for name, export in self.exports.items():
            for corpus in export.mix.stance_rows:
                expect(f"exports.{name}.mix.stance_rows", corpus, "sentences")
            for corpus in export.mix.similarity_pairs:
                expect(f"exports.{name}.mix.similarity_pairs", corpus, "pairs", "sentences")
        for key, corpus in check_studies(self.model_dump()):
            expect(key, corpus, "sentences")


SHAPE_BY_SECTION = {
    "classifiers": "sentences",
    "similarities": "pairs",
    "embeddings": "pairs",
    "lstms": "sentences",
    "vector_similarities": "pairs",
    "measures": "sentences",
}


def load_params() -> Params:
    try:
        return Params.model_validate(params())
    except YAMLError as error:
        raise InputError(f"params.yaml is not valid YAML: {error}") from error
    except ValidationError as error:
        raise InputError(f"params.yaml has mistakes:\n{explain(error)}") from error
