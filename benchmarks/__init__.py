"""Timings, and figures from outside the pipeline. Run each on a quiet machine."""
