"""Correcting and checking a stored map, from Python and in the browser."""
