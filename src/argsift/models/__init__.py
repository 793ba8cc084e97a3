"""Private. Model folders and how they run. This folder is one too: it holds the shipped weights."""
