"""The settings of a map."""

from typing import Literal, Self

from pydantic import Field, model_validator

from argsift.documents.columns import Columns

MAX_TOPIC_CHARACTERS = 300


class MapOptions(Columns):
    topic: str | None = Field(None, max_length=MAX_TOPIC_CHARACTERS)
    unit: Literal["sentence", "row"] = "sentence"
    threshold: float | None = Field(None, ge=-1, le=1)
    min_confidence: float = Field(0.0, ge=0, le=1)

    @model_validator(mode="after")
    def _has_one_topic(self) -> Self:
        if (self.topic is None) == (self.topic_column is None):
            raise ValueError("give either --topic or --topic-column")
        if self.topic is not None and not any(map(str.isalnum, self.topic)):
            raise ValueError("the topic has no words")
        return self
