"""What a map is: its run, its tables and its counts."""
