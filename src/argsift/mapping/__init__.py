"""Private. From texts to a pro and con map."""
