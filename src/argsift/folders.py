"""Moved to argsift.storage.folders."""

from argsift.storage.folders import *  # noqa: F403
