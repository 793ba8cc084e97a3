"""Moved to argsift.documents.opening."""

from argsift.documents.opening import *  # noqa: F403
