"""Private. The simple baseline for classification."""
