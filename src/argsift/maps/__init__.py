"""What a map is: its run, its tables, its counts, and its folder."""
