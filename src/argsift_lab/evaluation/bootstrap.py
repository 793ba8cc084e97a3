"""Moved to `argsift.scoring.bootstrap` and `resampled_metrics`."""

from argsift.scoring.bootstrap import resample
from argsift_lab.evaluation.resampled_metrics import adjusted_rand, macro_f1, share

__all__ = ["adjusted_rand", "macro_f1", "resample", "share"]
