"""Private. Pro, con or none, for a sentence and a topic."""
