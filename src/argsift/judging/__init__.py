"""Each comment's position, and each sentence's side."""
