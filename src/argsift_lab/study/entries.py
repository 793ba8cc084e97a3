"""The entries of the study's sections of params.yaml."""

import os
from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

from argsift.settings import Settings
from argsift_lab.study.options import BaselineGrid, ContrastiveRecipe, Draw, Grid, StudyRecipe

BASELINES = {"random": ("random", "Random"), "decision_tree": ("decision tree", "DTree")}
BESIDE_THE_MIRROR = "../reference/feger2025_scores.csv"


class Study(Settings):
    corpora: list[str]
    draw: Draw
    features: Literal["basic", "full"] = "full"
    published: Path | None = None

    @property
    def published_file(self) -> Path | None:
        """Where to look for the paper's cells."""
        mirror = os.environ.get("ARGSIFT_MIRROR")
        return self.published or (Path(mirror, BESIDE_THE_MIRROR) if mirror else None)


class StudyBaseline(Settings):
    study: str
    model: Literal["random", "decision_tree"]
    grid: BaselineGrid

    @property
    def published_as(self) -> str:
        return BASELINES[self.model][1]

    def label(self, name: str) -> str:
        return BASELINES[self.model][0]


class StudyRun(Settings):
    study: str
    system: str | None = None
    published_as: Literal["BERT", "RoBERTa", "DistilBERT", "WRAP"] | None = None
    grid: Grid
    train: StudyRecipe

    def label(self, name: str) -> str:
        return self.system or name


class ContrastiveRun(StudyRun):
    pretrain: ContrastiveRecipe

    @model_validator(mode="after")
    def _tunes_what_it_pretrains(self) -> Self:
        if (self.train.model, self.train.revision) != (self.pretrain.model, self.pretrain.revision):
            raise ValueError("`train` and `pretrain` must name the same model and revision")
        return self

    def label(self, name: str) -> str:
        return f"{super().label(name)} + contrastive pre-training"
