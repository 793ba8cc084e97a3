def quantise(checkpoint):
    pass
