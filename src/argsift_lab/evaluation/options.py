"""The entries of params.yaml that set how systems and annotators are scored."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from argsift.crowd.options import VoteOptions
from argsift.settings import Settings


class Tuning(Settings):
    lowest: float = Field(0, ge=-1)
    highest: float = Field(0.95, le=1)
    step: float = Field(0.05, ge=0.001)
    smoothing: float = Field(0, ge=0)
    other_clusterings: list[str] = []  # the entries to cluster by k-means and DBSCAN too
    decision_rule: list[str] = []  # the classifiers whose weight on `none` is tuned

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.lowest > self.highest:
            raise ValueError("`lowest` is above `highest`")
        return self

    @property
    def thresholds(self) -> list[float]:
        steps = int(round((self.highest - self.lowest) / self.step, 6))
        return [round(self.lowest + step * self.step, 6) for step in range(steps + 1)]


class Agreement(Settings):
    votes: str
    items: str | None = None  # the pairs that were voted on, which clustering needs
    labels: dict[str | int, Annotated[float, Field(ge=0, le=1)]]
    repeats: int = Field(default=10, ge=1, le=1000)
    system: str = "people, split-half MACE"
    options: VoteOptions = VoteOptions()
