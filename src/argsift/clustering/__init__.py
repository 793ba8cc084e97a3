"""Private. Groups of arguments that make the same point."""
