"""How a study draws its sentences, and what its runs train."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from argsift.settings import Settings
from argsift_lab.names import Distinct
from argsift_lab.training.recipe import Probed, Recipe

Item = TypeVar("Item")
OnceEach = Annotated[list[Item], Field(min_length=1), Distinct]
Seeds = OnceEach[Annotated[int, Field(ge=0, lt=2**32)]]
Manipulation = Literal["plain", "content_words", "no_markers", "function_words"]


class Draw(Settings):
    seeds: Seeds = [42, 51099, 374318]
    rows_a_label: int = Field(850, ge=5)
    split: Literal["sentence", "document"] = "sentence"
    only_punctuated: bool = True
    extra: Annotated[list[str], Distinct] = []  # corpora that every model trains on as well


class BaselineGrid(Settings):
    seeds: Seeds
    protocols: OnceEach[Literal["pairwise", "leave_one_out"]] = ["pairwise"]


class Grid(BaselineGrid):
    manipulations: OnceEach[Manipulation] = ["plain"]
    learning_rates: OnceEach[PositiveFloat] | None = None


class StudyRecipe(Probed):
    max_tokens: int = Field(128, ge=16)
    hypothesis: str | None = None
    max_rows_a_source: int | None = Field(None, ge=2)


class ContrastiveRecipe(Recipe):
    corpora: OnceEach[str]
    max_tokens: int = Field(128, ge=16)
    batch_size: int = Field(32, ge=4)
    rows_a_label: PositiveInt = 850
    margin: float = Field(0.5, gt=0, le=2)
    seed: NonNegativeInt = 0
