"""What to train, and how."""

from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from argsift.settings import Settings
from argsift_lab.names import Distinct

SEED_STEP = 1_000


class Schedule(Settings):
    epochs: PositiveInt = 3
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 2e-5
    warmup: float = Field(0.1, ge=0, lt=1)
    dropout: bool = True


class Recipe(Schedule):
    model: str
    revision: str | None = None
    max_tokens: int = Field(64, ge=16)
    top_layers: PositiveInt | None = None
    adapter_rank: NonNegativeInt = 0


class ClassifierRecipe(Recipe):
    hypothesis: str | None = "{topic}"
    sentence_first: bool | None = None  # by default, only if the model has an NLI head
    max_rows_a_label: PositiveInt | None = None

    @field_validator("hypothesis")
    @classmethod
    def _names_the_topic(cls, hypothesis: str | None) -> str | None:
        if hypothesis is not None and "{topic}" not in hypothesis:
            raise ValueError("must contain {topic}, or be null for a model without the topic")
        return hypothesis


class SimilarityRecipe(Recipe):
    architecture: Literal["bi_encoder", "cross_encoder", "token_matcher"] = "bi_encoder"
    topic_removal: float = Field(0, ge=0, le=1)


class Repeated(Settings):
    runs: PositiveInt = 1

    def seeds_from(self, seed: int) -> range:
        """Far apart, so that the runs from seeds 0, 1 and 2 are all different."""
        return range(seed, seed + self.runs * SEED_STEP, SEED_STEP)


class Probed(Recipe):
    layers: PositiveInt | None = None  # how many of the model's lowest to keep, under a new head
    epochs: NonNegativeInt = 3

    @model_validator(mode="after")
    def _learns_something(self) -> Self:
        if not (self.epochs or self.layers):
            raise ValueError("`epochs` can be 0 only with `layers`")
        return self


def kept_layers(recipe: Recipe) -> int | None:
    """How many layers are under the recipe's linear head, if it has one."""
    return recipe.layers if isinstance(recipe, Probed) else None


class AnyClassifierRecipe(Probed, ClassifierRecipe):
    """With the model's own head, or a linear one."""


class ClassifierTraining(AnyClassifierRecipe, Repeated):
    pass


class SimilarityTraining(SimilarityRecipe, Repeated):
    match_layers: Annotated[list[NonNegativeInt], Field(min_length=1), Distinct] | None = None
    topics: PositiveInt | None = None  # how many of a fold's to train on, for a learning curve
    neighbours: NonNegativeInt = 0
    score_in_int8: bool = False
    clustered: bool = True

    @model_validator(mode="after")
    def _has_no_idle_key(self) -> Self:
        if self.architecture != "token_matcher" and self.match_layers:
            raise ValueError("`match_layers` is for the architecture token_matcher")
        if self.neighbours and not self.clustered:
            raise ValueError("`neighbours` needs all pairs of a topic: drop `clustered: false`")
        if self.score_in_int8 and (self.architecture != "cross_encoder" or self.adapter_rank):
            raise ValueError("`score_in_int8` is for a cross_encoder without `adapter_rank`")
        if self.architecture == "token_matcher" and (self.top_layers or self.adapter_rank):
            raise ValueError("a token_matcher tunes no layer: drop `top_layers` and `adapter_rank`")
        return self
