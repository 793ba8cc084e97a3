"""Moved to argsift.storage.safe_csv."""

from argsift.storage.safe_csv import *  # noqa: F403
