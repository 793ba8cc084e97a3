# DVC decides what is stale and locks what is being written. Snakemake's own records would
# disagree with it after a `dvc repro` or `dvc pull`, and block the run after a killed one.
rerun-triggers: [mtime]
ignore-incomplete: true
nolock: true
