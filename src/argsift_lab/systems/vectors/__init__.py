"""Private. Similarity from the pooled vectors of a frozen embedder."""
