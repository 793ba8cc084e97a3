"""Private. Getting, reading and splitting labelled corpora."""
