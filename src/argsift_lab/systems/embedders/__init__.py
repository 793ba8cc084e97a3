"""Private. Frozen models that give a vector for each token of a text."""
