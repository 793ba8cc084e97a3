"""The entries of `exports` and `students` in params.yaml."""

from pathlib import Path
from typing import Self

from pydantic import Field, NonNegativeInt, model_validator

from argsift.models.manifest import Language
from argsift.settings import Settings
from argsift_lab.export.options import Mix, StanceMix
from argsift_lab.training.recipe import AnyClassifierRecipe, SimilarityRecipe


class Export(Settings):
    seed: NonNegativeInt
    mix: Mix
    classification: AnyClassifierRecipe
    similarity: SimilarityRecipe
    languages: list[Language] = Field(["en"], min_length=1)  # those of the mix

    @model_validator(mode="after")
    def _gives_vectors(self) -> Self:
        if self.similarity.architecture != "bi_encoder":
            raise ValueError("`similarity.architecture` must be bi_encoder")
        return self


class Student(Settings):
    teacher: Path  # a model folder
    seed: NonNegativeInt
    mix: StanceMix
    classification: AnyClassifierRecipe

    @model_validator(mode="after")
    def _needs_no_label(self) -> Self:
        if self.classification.max_rows_a_label:
            raise ValueError("a student's rows have no labels: drop `max_rows_a_label`")
        return self
