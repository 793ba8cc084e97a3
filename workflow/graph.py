"""DVC's stages as jobs for Snakemake. DVC judges what is stale; Snakemake schedules."""

import re
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx
from dvc.exceptions import DvcException
from dvc.repo import Repo

import stages  # noqa: F401  (puts the workspace's library first on the path)
from argsift.errors import InputError
from stages.check import leftovers, missing_corpora, remove_leftovers
from stages.schema import load_params

STAMPS = Path(".snakemake/stale")


@dataclass(frozen=True)
class Job:
    stage: str
    rule: str
    heavy: bool
    stale: bool
    inputs: list[str]
    outputs: list[str]
    folders: list[str]


def read_graph() -> list[Job]:
    try:
        params = load_params()
        for notice in missing_corpora(params):
            print(f"{notice}\n", file=sys.stderr)
        with Repo(_wait_for_lock=True) as repo, repo.lock:
            graph = repo.index.graph  # edges point upstream
            stale = _stale_stages(graph, leftovers(params))
            return [_job(stage, graph, stale) for stage in repo.index.stages if stage.cmd]
    except (InputError, DvcException) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


def start() -> None:
    """Done before any job, since those that read a whole folder need not wait for `check`."""
    remove_leftovers(load_params())


def _stale_stages(graph: Any, leftover_files: list[Path]) -> set[Any]:
    untidy = {file.parent for file in leftover_files}
    stale: set[Any] = set()
    for stage in networkx.dfs_postorder_nodes(graph):
        if stage.cmd and (
            stale.intersection(graph.successors(stage))
            or any(Path(dep.def_path) in untidy for dep in stage.deps)
            or stage.changed_stage()
            or stage.changed_deps()
            or stage.changed_outs()
        ):
            stale.add(stage)
    return stale


def _job(stage: Any, graph: Any, stale: set[Any]) -> Job:
    rule = re.sub(r"\W", "__", stage.name)
    needed = [Path(dep.fs_path) for dep in stage.deps]
    inputs = sorted(
        out.def_path
        for upstream in graph.successors(stage)
        for out in upstream.outs
        if any(_overlap(Path(out.fs_path), dep) for dep in needed)
    )
    if stage in stale:
        # New content, not only a new time: Snakemake ignores a file whose checksum is the same.
        STAMPS.mkdir(parents=True, exist_ok=True)
        (STAMPS / rule).write_text(uuid.uuid4().hex)
        inputs.append(str(STAMPS / rule))
    outputs = [out.def_path for out in stage.outs]
    return Job(
        stage=stage.name,
        rule=rule,
        heavy=bool((stage.meta or {}).get("heavy")),
        stale=stage in stale,
        inputs=inputs,
        outputs=outputs,
        folders=[path for path in outputs if _is_folder(Path(path))],
    )


def _overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def _is_folder(output: Path) -> bool:
    """Snakemake must be told in advance. Only a user's download can be a file with no suffix."""
    return not output.suffix and not output.is_relative_to("data/downloads")
