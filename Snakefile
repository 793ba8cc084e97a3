"""Runs the graph of dvc.yaml, with a rule for each of its stages."""


include: "workflow/rules.smk"
