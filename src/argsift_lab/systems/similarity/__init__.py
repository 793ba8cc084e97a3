"""Private. How alike two arguments are."""
