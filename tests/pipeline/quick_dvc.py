"""DVC's command line, with each stage run in a fork that has the large libraries loaded already.

Importing them is most of what a tiny stage costs. The workspace's own code is still imported anew
by each stage.
"""

import os
import runpy
import shlex
import sys
import traceback

import dvc.cli
import dvc.stage.run
import pandas  # noqa: F401
import pyarrow.parquet  # noqa: F401
import sklearn.metrics  # noqa: F401
from dvc.stage.exceptions import StageCmdFailedError

if os.environ.get("PRELOAD_MODELS"):
    import peft  # noqa: F401
    from transformers import AutoTokenizer, BertModel  # noqa: F401


def run_in_a_fork(executable, cmd, cwd, env, **_):
    sys.stdout.flush()
    if child := os.fork():
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            raise StageCmdFailedError(cmd, status)
        return
    status = 0
    try:
        os.chdir(cwd)
        os.environ.update(env)
        _, _, module, *arguments = shlex.split(cmd)
        sys.path[0], sys.argv = cwd, [module, *arguments]
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    except SystemExit as end:
        status = end.code or 0
    except BaseException:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    os._exit(status)


dvc.stage.run._run = run_in_a_fork
sys.exit(dvc.cli.main(sys.argv[1:]))
