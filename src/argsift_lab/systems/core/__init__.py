"""Private. What all systems share: the protocol, the registry, and running over folds."""
