"""Opening what earlier releases stored. No other code knows the old formats."""
