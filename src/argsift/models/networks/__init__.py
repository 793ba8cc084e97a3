"""Private. Text to tokens and vectors."""
