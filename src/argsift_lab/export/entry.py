"""An entry of `exports` in params.yaml."""

from typing import Self

from pydantic import Field, NonNegativeInt, model_validator

from argsift.models.manifest import Language
from argsift.settings import Settings
from argsift_lab.export.options import Mix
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
