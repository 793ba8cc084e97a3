"""Which vectors an untrained system compares."""

from typing import Literal

from pydantic import Field

from argsift.settings import Settings

TFIDF, RANDOM = "tfidf", "random"


class Embedding(Settings):
    model: str  # TFIDF, RANDOM, a hub name or a folder
    revision: str | None = None
    max_tokens: int = Field(64, ge=16)
    topic_removal: float = Field(0, ge=0, le=1)
    vocabulary: Literal["training", "all"] = "training"  # the text that tf-idf counts words in
