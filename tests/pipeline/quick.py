"""`quick.py dvc ...` and `quick.py snakemake ...`: a runner whose jobs are forks of itself.

A fork has the large libraries loaded already, and importing them is most of what a tiny stage
costs. Each run still imports the workspace's own code anew. Snakemake must be given one core.
"""

import os
import runpy
import shlex
import subprocess
import sys
import traceback
from types import SimpleNamespace

import dvc.cli
import dvc.repo.reproduce
import dvc.stage.run
import matplotlib.figure  # noqa: F401
import pandas  # noqa: F401
import pyarrow.parquet  # noqa: F401
import sklearn.metrics  # noqa: F401
from dvc.stage.exceptions import StageCmdFailedError

if os.environ.get("PRELOAD_MODELS"):
    import peft  # noqa: F401
    from transformers import AutoTokenizer, BertModel  # noqa: F401


def in_a_fork(function):
    """Returns the exit status."""
    sys.stdout.flush()
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        status = function() or 0
    except SystemExit as end:
        status = end.code or 0
    except BaseException:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    return os._exit(status)


def run_stage(executable, cmd, cwd, env, **_):
    def script():
        os.chdir(cwd)
        os.environ.update(env)
        _, _, module, *arguments = shlex.split(cmd)
        sys.path[0], sys.argv = cwd, [module, *arguments]
        sys.modules.pop(module, None)  # The Snakefile imports some.
        runpy.run_module(module, run_name="__main__", alter_sys=True)

    if status := in_a_fork(script):
        raise StageCmdFailedError(cmd, status)


def run_job(command, **_):
    """Stands in for the shell that runs a rule's `python -m dvc ... 2>&1 | tee LOG`."""
    words = shlex.split(command)
    arguments = words[words.index("dvc") + 1 : words.index("2>&1")]
    status = in_a_fork(lambda: dvc.cli.main(arguments))
    return SimpleNamespace(wait=lambda: status)


dvc.stage.run._run = run_stage
runner, *arguments = sys.argv[1:]
if runner == "dvc":
    sys.exit(dvc.cli.main(arguments))
else:
    import snakemake.cli

    sys.modules["snakemake.shell"].sp = SimpleNamespace(**vars(subprocess) | {"Popen": run_job})
    snakemake.cli.main(arguments)
