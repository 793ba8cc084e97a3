"""The options of a map. Most of them fill in its plan."""

from typing import Literal, Self

from pydantic import Field, model_validator

from argsift.settings import Settings
from argsift.stances import Position
from argsift.surveys.plan import MAX_TOPIC_CHARACTERS, Sides


class PlanOptions(Settings):
    """What the user says of the input. Each option takes the place of a guess."""

    topic: str | None = Field(default=None, max_length=MAX_TOPIC_CHARACTERS)
    text_column: str | list[str] | None = None
    id_column: str | None = None
    topic_column: str | None = None
    document_column: str | None = None  # only for an index
    group_by: str | list[str] | None = None
    closed_column: str | list[str] | None = None
    position_column: str | list[str] | None = None
    position_values: dict[str, Position] = {}
    sides: Sides = "auto"
    sheet: str | None = None
    encoding: str | None = None
    hidden_rows: Literal["ask", "read", "skip"] = "ask"

    @model_validator(mode="after")
    def _has_at_most_one_topic(self) -> Self:
        if self.topic is not None and self.topic_column is not None:
            raise ValueError("give either --topic or --topic-column, not both")
        if self.topic is not None and not any(map(str.isalnum, self.topic)):
            raise ValueError("the topic has no words")
        return self

    @property
    def text_columns(self) -> list[str]:
        return _listed(self.text_column)

    @property
    def group_columns(self) -> list[str]:
        return _listed(self.group_by)

    @property
    def closed_columns(self) -> list[str]:
        return _listed(self.closed_column)

    @property
    def position_columns(self) -> list[str]:
        return _listed(self.position_column)

    @property
    def names(self) -> list[str]:
        """Every column that was asked for."""
        single = [self.id_column, self.topic_column, self.document_column]
        several = [self.text_column, self.group_by, self.closed_column, self.position_column]
        return [name for names in [*single, *several] for name in _listed(names)]

    @property
    def names_the_questions(self) -> bool:
        return self.topic is not None or bool(self.topic_column or self.text_columns)


class MapOptions(PlanOptions):
    unit: Literal["sentence", "row"] = "sentence"
    threshold: float | None = Field(default=None, ge=-1, le=1)
    min_confidence: float = Field(default=0.0, ge=0, le=1)
    fast: bool = False


def _listed(names: str | list[str] | None) -> list[str]:
    if not names:
        return []
    return [names] if isinstance(names, str) else names
