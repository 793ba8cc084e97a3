"""argsift beside its peers, and at scale: python -m benchmarks MIRROR [ROW...]"""
