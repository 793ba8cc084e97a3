"""Private. What a researcher runs: corpora, training, evaluation and reports."""
