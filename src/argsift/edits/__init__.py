"""What each edit does to a map, and the log that keeps them."""
