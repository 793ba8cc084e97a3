"""How Snakemake runs the graph."""
