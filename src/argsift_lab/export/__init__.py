"""Private. Training and tuning the models that `argsift map` uses."""
