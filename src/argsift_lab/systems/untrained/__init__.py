"""Private. Similarity with nothing to train."""
