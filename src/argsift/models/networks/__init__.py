"""Private. What a network computes, in training and in use alike."""
