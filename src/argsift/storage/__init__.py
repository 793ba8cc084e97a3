"""Writing files and folders, so that a failed run leaves the earlier ones whole."""
