"""Moved to `argsift.mapping.reviewing.review`."""

from argsift.mapping.reviewing.review import Conflict, Review

__all__ = ["Conflict", "Review"]
