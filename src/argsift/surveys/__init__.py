"""From a table or a folder to its questions, people and comments."""
