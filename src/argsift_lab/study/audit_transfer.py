"""Moved to `argsift_lab.audit_transfer`."""

from argsift_lab.audit_transfer import measure_transfer

__all__ = ["measure_transfer"]
