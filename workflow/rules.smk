import os
import sys
from pathlib import Path

sys.path.insert(0, os.getcwd())

# Stage commands say `python`; make that the one that runs Snakemake.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

ON_CLUSTER = bool(config.get("cluster"))


def leave_outputs_to_dvc():
    """Snakemake copies an `update` output aside before a job, and puts it back after a failure.

    That doubles a corpus on disk and undoes a review made meanwhile, and the copy that Ctrl-C
    leaves stops every later run. DVC knows a half-written output by its content, so none is needed.
    """
    workflow.persistence.backup_output = lambda path: None
    workflow.persistence.restore_output = lambda path: True


# A cluster's node reads this file too, and must not open the DVC repository.
if not workflow.remote_exec:
    from workflow.graph import read_graph, require_fresh

    JOBS = read_graph()

    onstart:
        if ON_CLUSTER:
            claim_workspace()
        leave_outputs_to_dvc()

    onsuccess:
        require_fresh({job.rule.name for job in workflow.dag.jobs})

elif ON_CLUSTER:
    JOBS = []
else:
    sys.exit("Error: jobs on other hosts need `--profile profiles/slurm` or `--config cluster=1`.")

if ON_CLUSTER:

    include: "cluster.smk"


for job in JOBS:
    # Without `update`, Snakemake would delete what DVC may find up to date.
    outputs = [update(directory(path) if path in job.folders else path) for path in job.outputs]

    if ON_CLUSTER and job.stale and not job.local:

        rule:
            name:
                job.rule
            localrule: True
            input:
                job.inputs,
                work_on_a_node(job),
            output:
                outputs,
            params:
                stage=job.stage,
                script=SCRIPT.format(run=RUN, name=job.rule),
                seconds=LATENCY,
            shell:
                "test ! -s {params.script:q} ||"
                " python -m workflow.handover record {params.stage:q} {params.seconds}"

    else:

        rule:
            name:
                job.rule
            localrule: ON_CLUSTER
            input:
                # DVC has judged a fresh stage by content, so the times of its inputs must not count.
                job.inputs if job.stale else ancient(job.inputs),
            output:
                outputs,
            log:
                f"logs/{job.rule}.log",
            params:
                stage=job.stage,
            # Two jobs side by side use a CPU better than one job with all its threads.
            threads: max(1, (workflow.resource_settings.cores or 1) // 2) if job.heavy else 1
            shell:
                "python -m dvc --wait-for-lock repro --single-item {params.stage:q} 2>&1"
                " | tee {log:q}"
