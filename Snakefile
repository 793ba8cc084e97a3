"""Runs the graph of dvc.yaml, with a rule for each of its stages."""


include: "workflow/rules.smk"


rule all:
    default_target: True
    input:
        [path for job in JOBS for path in job.outputs],
