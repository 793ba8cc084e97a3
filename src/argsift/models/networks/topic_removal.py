"""All arguments on a topic resemble it, so that likeness says nothing about their point."""

from typing import Any, TypeVar

Vectors = TypeVar("Vectors", bound=Any)  # NumPy arrays or PyTorch tensors


def without_topic(vectors: Vectors, topics: Vectors, share: float) -> Vectors:
    """Takes `share` of the component along the unit `topics` out of `vectors`."""
    components = (vectors * topics).sum(-1)[..., None]
    return vectors - share * components * topics
