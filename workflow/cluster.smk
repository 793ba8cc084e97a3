"""DVC's locks hold on one host only, so it stays on the host that runs Snakemake.

There `decide` writes a stage's command to a script. A `light` or `heavy` job runs that on a node,
and the stage's own rule then records the outputs. With `--config fold_jobs=N`, `decide` also writes
a script for each share of a training stage's folds. Those are the heavy jobs, and a light one joins
their results.
"""

import fcntl
import shutil
import uuid

# A folder a run, so that nothing left by an earlier one passes for finished work.
RUN = uuid.uuid4().hex[:8]
SCRIPT = ".snakemake/cluster/{run}/{name}/command.sh"
DONE = ".snakemake/cluster/{run}/{name}/%s.done"
LATENCY = 90  # seconds; NFS may take a minute to show a file that another host wrote
FOLD_JOBS = int(config.get("fold_jobs", 1))
JOB_BY_RULE = {job.rule: job for job in JOBS}


def claim_workspace():
    """No DVC lock is held while a node works, so a second run must be kept out."""
    try:
        # Held until this process ends, however it ends.
        lock = os.open(".snakemake/cluster.lock", os.O_CREAT | os.O_RDWR, 0o666)
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit("Error: another cluster run is using this workspace.")
    # The queued jobs of a killed run then find no script, and write nothing.
    shutil.rmtree(".snakemake/cluster", ignore_errors=True)


def shares_of_folds(run, name):
    folders = Path(".snakemake/cluster", run).glob(f"{name}.folds*")
    return [(DONE % "heavy").format(run=run, name=folder.name) for folder in sorted(folders)]


def work_on_a_node(job):
    """Nothing is submitted for a stage that DVC finds unchanged or restores."""

    def needed(_):
        script = checkpoints.decide.get(run=RUN, name=job.rule).output[0]
        if not os.path.getsize(script):
            return script
        is_heavy = job.heavy and not shares_of_folds(RUN, job.rule)
        return (DONE % ("heavy" if is_heavy else "light")).format(run=RUN, name=job.rule)

    return needed


if not workflow.remote_exec:

    checkpoint decide:
        localrule: True
        input:
            lambda wildcards: JOB_BY_RULE[wildcards.name].inputs,
        output:
            SCRIPT,
        wildcard_constraints:
            name=r"\w+",
        params:
            stage=lambda wildcards: JOB_BY_RULE[wildcards.name].stage,
        shell:
            "python -m workflow.handover decide {params.stage:q} {output:q} --fold-jobs {FOLD_JOBS}"


for kind in ("light", "heavy"):

    rule:
        name:
            kind
        input:
            script=SCRIPT,
            shares=lambda wildcards: shares_of_folds(wildcards.run, wildcards.name),
        output:
            touch(DONE % kind),
        shell:
            "mkdir -p logs && bash -e {input.script:q} 2>&1 | tee logs/{wildcards.name}.log"
