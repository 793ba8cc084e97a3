"""Private. Indexing a large collection once, and finding the sentences on any topic in it."""
