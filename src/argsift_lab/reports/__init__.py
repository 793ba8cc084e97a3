"""Private. HTML pages, made from tables."""
