"""Private. The F-scores and the bootstrap that the audit and the lab share."""
