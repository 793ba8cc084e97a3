# Goes after profiles/slurm, for the small cluster of workflow/with_slurm.sh.
set-threads: {light: 1, heavy: 1}
# It has no accounting database.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 2
seconds-between-status-checks: 2
