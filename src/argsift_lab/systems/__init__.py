"""Private. The systems that the pipeline trains and scores, a folder for each family."""
