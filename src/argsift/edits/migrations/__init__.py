"""Opening the edits that earlier releases stored. No other code knows their formats."""
