# snakemake --profile profiles/slurm. docs/cluster.md says how to fit it to your cluster.
executor: slurm
config: [cluster=1]  # DVC stays on this host: see workflow/cluster.smk.
jobs: 100
local-cores: 2
latency-wait: 90
keep-going: true

# A stage with `meta: {heavy: true}` in dvc.yaml is a `heavy` job, and any other a `light` one.
set-threads: {light: 1, heavy: 4}
set-resources:
  light: {mem_mb: 8000, runtime: 120}
  heavy: {mem_mb: 16000, runtime: 720, gpu: 1}
