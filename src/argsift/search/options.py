"""The settings of indexing and of a search."""

from typing import Literal

from pydantic import Field, PositiveInt

from argsift.surveys.options import MapOptions, PlanOptions
from argsift.surveys.plan import MAX_TOPIC_CHARACTERS


class IndexOptions(PlanOptions):
    text_column: str | None = None
    group_by: str | None = None
    unit: Literal["sentence", "row"] = "sentence"


class SearchOptions(MapOptions):
    topic: str = Field(max_length=MAX_TOPIC_CHARACTERS)
    limit: PositiveInt
