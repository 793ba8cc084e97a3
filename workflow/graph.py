"""DVC's stages as jobs for Snakemake. DVC judges what is stale; Snakemake schedules."""

import re
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
from stages.fingerprints import write_fingerprints
from stages.leftovers import leftovers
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
    with _refusing():
        for notice in missing_corpora(load_params()):
            print(f"{notice}\n", file=sys.stderr)
        with _judged_graph() as (graph, stale):
            return [_job(stage, graph, stale) for stage in graph if stage.cmd]


def require_fresh(rules: set[str]) -> None:
    """Fail a finished run if DVC would still run the stage of any of these rules."""
    with _refusing(), _judged_graph() as (_, stale):
        if left := sorted(stage.name for stage in stale if _rule_of(stage) in rules):
            raise InputError(
                f"These stages are stale after the run: {', '.join(left)}. "
                "If you edited something meanwhile, run again."
            )


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (InputError, DvcException) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


@contextmanager
def _judged_graph() -> Iterator[tuple[Any, set[Any]]]:
    """DVC's graph, whose edges point upstream, and the stages in it that are stale."""
    params = load_params()
    # As `check` would, so that DVC's verdict on the stages that read these is final.
    write_fingerprints(params)
    with Repo(_wait_for_lock=True) as repo, repo.lock:
        yield repo.index.graph, _stale_stages(repo.index.graph, leftovers(params))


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
    """Snakemake passes "must run" downstream, and loses it at a job that need not run.

    So a fresh job never follows a stale one. It has no need to: the only stale stage upstream of a
    fresh one is `check`, whose fingerprints are already written.
    """
    rule = _rule_of(stage)
    before = [other for other in graph.successors(stage) if stage in stale or other not in stale]
    inputs = sorted(path for upstream in before for path in _read(stage, upstream))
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


def _rule_of(stage: Any) -> str:
    return re.sub(r"\W", "__", stage.name)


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
