"""A map on the disk: its files, what guards them, and the formats of earlier releases."""
