"""How a study draws its sentences, and what its runs train."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveFloat, PositiveInt

from argsift.settings import Settings
from argsift.training.recipe import Recipe


def _once_each(values: list[Any]) -> list[Any]:
    if not values or len(set(values)) < len(values):
        raise ValueError("needs one entry or more, and none twice")
    return values


OnceEach = AfterValidator(_once_each)
Seeds = Annotated[list[Annotated[int, Field(ge=0, lt=2**32)]], OnceEach]
Manipulation = Literal["plain", "content_words", "no_markers", "function_words"]


class Draw(Settings):
    seeds: Seeds = [42, 51099, 374318]
    rows_a_label: int = Field(850, ge=5)
    split: Literal["sentence", "document"] = "sentence"
    only_punctuated: bool = True


class BaselineGrid(Settings):
    seeds: Seeds
    protocols: Annotated[list[Literal["pairwise", "leave_one_out"]], OnceEach] = ["pairwise"]


class Grid(BaselineGrid):
    manipulations: Annotated[list[Manipulation], OnceEach] = ["plain"]
    learning_rates: Annotated[list[PositiveFloat], OnceEach] | None = None


class StudyRecipe(Recipe):
    max_tokens: int = Field(128, ge=16)
    hypothesis: str | None = None
    max_rows_a_source: int | None = Field(None, ge=2)


class ContrastiveRecipe(Recipe):
    corpora: Annotated[list[str], OnceEach]
    max_tokens: int = Field(128, ge=16)
    batch_size: int = Field(32, ge=4)
    rows_a_label: PositiveInt = 850
    margin: float = Field(0.5, gt=0, le=2)
    seed: NonNegativeInt = 0
