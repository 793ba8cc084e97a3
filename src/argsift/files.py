"""Moved to argsift.storage.files."""

from argsift.storage.files import *  # noqa: F403
