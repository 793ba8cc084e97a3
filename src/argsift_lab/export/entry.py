"""An entry of `exports` in params.yaml."""

from typing import Self

from pydantic import NonNegativeInt, model_validator

from argsift.settings import Settings
from argsift_lab.export.options import Mix
from argsift_lab.training.recipe import ClassifierRecipe, SimilarityRecipe


class Export(Settings):
    seed: NonNegativeInt
    mix: Mix
    classification: ClassifierRecipe
    similarity: SimilarityRecipe

    @model_validator(mode="after")
    def _trains_adapters(self) -> Self:
        if not (self.classification.adapter_rank and self.similarity.adapter_rank):
            raise ValueError(
                "both recipes need an `adapter_rank`, since adapters are what is exported"
            )
        if self.similarity.architecture != "bi_encoder":
            raise ValueError("`similarity.architecture` must be bi_encoder")
        return self
