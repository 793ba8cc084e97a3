"""Private. Thresholds and metrics. Imports no model."""
