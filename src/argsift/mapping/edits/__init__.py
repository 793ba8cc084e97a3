"""A person's edits to a map: their log, their effect on the tables, and the checked figures."""
