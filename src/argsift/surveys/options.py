"""The settings of a map."""

from typing import Literal, Self

from pydantic import Field, model_validator

from argsift.surveys.columns import Columns

MAX_TOPIC_CHARACTERS = 300


class MapOptions(Columns):
    topic: str | None = Field(default=None, max_length=MAX_TOPIC_CHARACTERS)
    unit: Literal["sentence", "row"] = "sentence"
    threshold: float | None = Field(default=None, ge=-1, le=1)
    min_confidence: float = Field(default=0.0, ge=0, le=1)
    sides: Literal["auto", "yes", "no"] = "auto"
    position_values: dict[str, Literal["pro", "con", "mixed", "none"]] = {}

    @model_validator(mode="after")
    def _has_one_topic(self) -> Self:
        both = self.topic is not None and self.topic_column is not None
        if both or (self.topic is None and not self.topic_column and not self.text_columns):
            raise ValueError(
                "give either --topic or --topic-column, or a --text-column whose header is the "
                "question"
            )
        if self.topic is not None and not any(map(str.isalnum, self.topic)):
            raise ValueError("the topic has no words")
        return self
