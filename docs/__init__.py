"""The commands that keep the scores in these pages current."""
