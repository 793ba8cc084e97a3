"""Private. Recurrent classifiers over frozen token vectors."""
