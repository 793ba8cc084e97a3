"""A person's edits to a map: their log, their effect, learning from them, and checking."""
