"""Private. The page and the other documents that are derived from a map's tables."""
