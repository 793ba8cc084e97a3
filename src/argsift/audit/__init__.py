"""Private. Whether a labelled set teaches its task or shortcuts."""
