"""An entry of `exports` in params.yaml."""

from typing import Self

from pydantic import Field, NonNegativeInt, model_validator

from argsift.models.manifest import CLASSIFIERS, PARTS, Language
from argsift.settings import Settings
from argsift_lab.export.options import Mix
from argsift_lab.training.recipe import AnyClassifierRecipe, Recipe, SimilarityRecipe


class Export(Settings):
    seed: NonNegativeInt
    mix: Mix
    classification: AnyClassifierRecipe
    similarity: SimilarityRecipe
    second_reader: AnyClassifierRecipe | None = None
    multilingual: AnyClassifierRecipe | None = None
    languages: list[Language] = Field(["en"], min_length=1)  # those of the mix
    tested_languages: list[Language] = []  # where the multilingual classifier has been measured

    @property
    def recipes(self) -> dict[str, Recipe]:
        """Returns the recipe of each part that the model folder has."""
        return {part: getattr(self, part) for part in PARTS if getattr(self, part)}

    @model_validator(mode="after")
    def _has_rows_for_each_classifier(self) -> Self:
        for part in CLASSIFIERS:
            if bool(getattr(self, part)) != bool(self.mix.rounds_of(part)):
                raise ValueError(f"give both `{part}` and `mix.{part}`, or neither")
        return self

    @model_validator(mode="after")
    def _gives_vectors(self) -> Self:
        if self.similarity.architecture != "bi_encoder":
            raise ValueError("`similarity.architecture` must be bi_encoder")
        return self
