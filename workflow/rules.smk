import os
import sys
from pathlib import Path

sys.path.insert(0, os.getcwd())

from workflow.graph import read_graph, start

# Stage commands say `python`; make that the one that runs Snakemake.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

JOBS = read_graph()


onstart:
    start()


for job in JOBS:

    rule:
        name:
            job.rule
        input:
            # DVC has judged a fresh stage by content, so the times of its inputs must not count.
            job.inputs if job.stale else ancient(job.inputs),
        output:
            # Without `update`, Snakemake would delete what DVC may find up to date.
            [update(directory(path) if path in job.folders else path) for path in job.outputs],
        log:
            f"logs/{job.rule}.log",
        params:
            stage=job.stage,
        # Two jobs side by side use a CPU better than one job with all its threads.
        threads: max(1, (workflow.resource_settings.cores or 1) // 2) if job.heavy else 1
        shell:
            "python -m dvc --wait-for-lock repro --single-item {params.stage:q} 2>&1 | tee {log:q}"
