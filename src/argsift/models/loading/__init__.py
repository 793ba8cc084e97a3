"""Private. Finding a base model's files, and refusing a model that is not whole.

Nothing here can change what a network computes, so training does not depend on it.
"""
