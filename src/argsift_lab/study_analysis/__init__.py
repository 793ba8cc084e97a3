"""Private. From the predictions of a study to its scores and tests. Trains nothing."""
