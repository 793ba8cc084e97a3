"""DVC's stages as jobs for Snakemake. DVC judges what is stale; Snakemake schedules."""

import re
import sys
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx
from dvc.dependency import ParamsDependency
from dvc.exceptions import DvcException
from dvc.repo import Repo
from funcy import get_lax

import stages  # noqa: F401  (puts the workspace's library first on the path)
from argsift.errors import InputError
from stages.check import missing_corpora
from stages.leftovers import leftovers, remove_leftovers
from stages.named_files import record_named_files
from stages.script import INPUTS
from stages.script import params as read_params
from stages.validation import load_params

STAMPS = Path(".snakemake/stale")


@dataclass(frozen=True)
class Job:
    stage: str
    rule: str
    heavy: bool
    local: bool
    stale: bool
    inputs: list[str]
    outputs: list[str]
    folders: list[str]


def read_graph() -> list[Job]:
    try:
        params = load_params()
        for notice in missing_corpora(params):
            print(f"{notice}\n", file=sys.stderr)
        # As `check` would, so that DVC's verdict on the stages that read these is final.
        record_named_files(params)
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
    has_changed = _judge_of_deps()
    for stage in networkx.dfs_postorder_nodes(graph):
        stale_upstream = stale.intersection(graph.successors(stage))
        if stage.cmd and (
            any(_may_change(stage, upstream) for upstream in stale_upstream)
            or any(Path(dep.def_path) in untidy for dep in stage.deps)
            or stage.changed_stage()
            or stage.always_changed
            or (not stage.frozen and any(map(has_changed, stage.deps)))
            or any(out.status() for out in stage.outs)
        ):
            stale.add(stage)
    return stale


def _judge_of_deps() -> Callable[[Any], bool]:
    """DVC's verdict on a dep, without reading shared code and params.yaml again for each stage."""
    values, absent = read_params(), object()
    verdicts: dict[tuple[str, Any], bool] = {}

    def has_changed(dep: Any) -> bool:
        if isinstance(dep, ParamsDependency):
            if dep.def_path != "params.yaml":
                return bool(dep.status())
            named = {key: get_lax(values, key.split("."), absent) for key in dep.params}
            return bool((named or values) != dep.hash_info.value)
        recorded = dep.fs_path, dep.hash_info
        if recorded not in verdicts:
            verdicts[recorded] = bool(dep.status())
        return verdicts[recorded]

    return has_changed


def _job(stage: Any, graph: Any, stale: set[Any]) -> Job:
    rule = re.sub(r"\W", "__", stage.name)
    inputs = sorted(path for upstream in graph.successors(stage) for path in _read(stage, upstream))
    if stage in stale:
        # New content, not only a new time: Snakemake ignores a file whose checksum is the same.
        STAMPS.mkdir(parents=True, exist_ok=True)
        (STAMPS / rule).write_text(uuid.uuid4().hex)
        inputs.append(str(STAMPS / rule))
    outputs, meta = [out.def_path for out in stage.outs], stage.meta or {}
    return Job(
        stage=stage.name,
        rule=rule,
        heavy=bool(meta.get("heavy")),
        local=bool(meta.get("local") or stage.frozen),
        stale=stage in stale,
        inputs=inputs,
        outputs=outputs,
        folders=[path for path in outputs if _is_folder(Path(path))],
    )


def _read(stage: Any, upstream: Any) -> list[str]:
    """The outputs of `upstream` that `stage` reads."""
    needed = [dep.fs_path for dep in stage.deps]
    return [
        out.def_path for out in upstream.outs if any(_overlap(out.fs_path, dep) for dep in needed)
    ]


def _may_change(stage: Any, upstream: Any) -> bool:
    """Whether running `upstream` may change what `stage` reads. The fingerprints are final."""
    return any(Path(path) != INPUTS for path in _read(stage, upstream))


def _overlap(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or other.startswith(f"{one}/")


def _is_folder(output: Path) -> bool:
    """Snakemake must be told in advance. Only a user's download can be a file with no suffix."""
    return not output.suffix and not output.is_relative_to("data/downloads")
