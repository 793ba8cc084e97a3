"""Which vectors an untrained system compares."""

from pydantic import Field

from argsift.settings import Settings

TFIDF = "tfidf"


class Embedding(Settings):
    model: str  # TFIDF, a hub name or a folder
    revision: str | None = None
    max_tokens: int = Field(64, ge=16)
    topic_removal: float = Field(0, ge=0, le=1)
