"""Which thresholds are tried."""

from typing import Self

from pydantic import Field, model_validator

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
