"""Each measurement has a process of its own, and so a peak of memory of its own."""

import importlib
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple


class Run(NamedTuple):
    seconds: float  # of the whole process
    cpu_seconds: float
    gigabytes: float
    output: str

    @property
    def result(self) -> Any:
        return json.loads(self.output.splitlines()[-1])


def python(*arguments: object, cap: int | None = None, **environment: str) -> Run:
    """Past `cap` bytes, the process's requests for memory fail."""

    def set_cap() -> None:
        if cap:
            resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))

    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=Path(__file__).parents[1],
        env=os.environ | environment,
        preexec_fn=set_cap,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), process.args)
    gigabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, gigabytes, output)


def call(function: str, *arguments: object, **options: Any) -> Run:
    """Call `module.function` of this package, with numbers and paths."""
    return python(
        "-m", "benchmarks.process", function, json.dumps(arguments, default=str), **options
    )


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


if __name__ == "__main__":
    module, name = sys.argv[1].split(".")
    values = [Path(value) if isinstance(value, str) else value for value in json.loads(sys.argv[2])]
    print(json.dumps(getattr(importlib.import_module(f"benchmarks.{module}"), name)(*values)))
