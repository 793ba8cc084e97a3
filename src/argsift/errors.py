"""The errors that users are meant to read."""

from collections.abc import Sequence


class InputError(ValueError):
    """A file, setting or model that the user can put right. The message says how."""


class Conflict(InputError):
    """The map is in use, or has changed since it was read. Nothing was written."""


def some_of(items: Sequence[str], most: int = 5) -> str:
    """Lists the first items for a message, and counts the rest."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
