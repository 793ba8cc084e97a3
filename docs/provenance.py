"""What an entry's scores depend on, what they cost, and what has changed since a commit."""

import io
import json
import re
import shutil
import subprocess
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import networkx
from dvc.dependency import ParamsDependency
from dvc.repo import Repo
from funcy import get_lax
from ruamel.yaml import YAML

from argsift.storage.files import write_text
from argsift_lab.costs import total_cost
from argsift_lab.sharing import SHARING
from argsift_lab.workspace import PRESETS
from stages.fingerprints import code_of_stages
from stages.script import INPUTS

# What turns predictions into scores. Those stages serve every entry, so the graph cannot say.
SCORING = ["src/argsift/scoring", "src/argsift_lab/evaluation"]
SCORING_A_STUDY = ["src/argsift_lab/study_analysis/cells.py"]
SCORING_PAIRS = ["src/argsift/clustering"]
COST = ["core_minutes", "precision", "device"]
UNCOMMITTED = "-dirty"


@dataclass
class Lineage:
    """The stages behind one entry's predictions."""

    outputs: list[str] = field(default_factory=list)
    paths: set[str] = field(default_factory=set)
    params: set[str] = field(default_factory=set)
    costly_stages: set[str] = field(default_factory=set)  # its own, and those that run a model


def git(root: Path, *arguments: str) -> str | None:
    """None if git fails, as it does outside a clone or for a commit that the clone lacks."""
    done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, encoding="utf-8")
    return None if done.returncode else done.stdout.strip()


def lineages(root: Path, preset: str) -> dict[str, Lineage]:
    """By entry, from the graph that DVC reads in `root`'s dvc.yaml under that preset."""
    with TemporaryDirectory() as folder:
        shutil.copyfile(root / "dvc.yaml", Path(folder, "dvc.yaml"))
        shutil.copyfile(root / PRESETS[preset], Path(folder, "params.yaml"))
        write_text(Path(folder, SHARING), 'text_remote: ""')
        with redirect_stdout(io.StringIO()), Repo.init(folder, no_scm=True) as repo:
            graph = repo.index.graph.copy()  # edges point upstream
    # `check` reads all the code to validate the parameters, and computes nothing.
    graph.remove_nodes_from([stage for stage in graph if stage.name == "check"])
    code = _code_by_fingerprint(root, preset)
    found: dict[str, Lineage] = {}
    for stage in graph:
        for output in stage.outs:
            if name := _entry_of(output.def_path):
                lineage = found.setdefault(name, Lineage(paths=set(SCORING)))
                lineage.outputs.append(output.def_path)
                lineage.costly_stages.add(stage.name)
                for upstream in [stage, *networkx.descendants(graph, stage)]:
                    _add_stage(lineage, upstream, code)
    return found


def changes_since(root: Path, commit: str, preset: str, lineage: Lineage) -> list[str]:
    """The parameters and files of `lineage` that differ in the working tree."""
    then = git(root, "show", f"{commit}:{PRESETS[preset]}") if commit else None
    if then is None:
        return ["its commit is unknown, or had uncommitted changes"]
    old = YAML(typ="safe").load(then)
    new = YAML(typ="safe").load(root / PRESETS[preset])
    keys = [
        key
        for key in sorted(lineage.params)
        if get_lax(old, key.split(".")) != get_lax(new, key.split("."))
    ]
    paths = sorted(lineage.paths)
    files = git(root, "diff", "--name-only", "--no-renames", commit, "--", *paths) or ""
    untracked = git(root, "ls-files", "--others", "--exclude-standard", "--", *paths) or ""
    return [*keys, *files.splitlines(), *untracked.splitlines()]


def cost(workspace: Path, stages: set[str]) -> dict[str, str]:
    """The columns `COST`, which are empty if a stage has not run in this workspace."""
    files = [workspace / f"logs/costs/{stage}.json" for stage in stages]
    if not all(file.exists() for file in files):
        return dict.fromkeys(COST, "")
    total = total_cost([json.loads(file.read_bytes()) for file in files])
    return {
        "core_minutes": f"{total['cpu_seconds'] / 60:.1f}",
        "precision": total["precision"],
        "device": total["device"],
    }


def _entry_of(output: str) -> str | None:
    if found := re.fullmatch(r"results/(?:study/[^/]+/)?predictions/([^./]+)\..*", output):
        return found[1]
    if found := re.fullmatch(r"data/prepared/([^/]+)\.parquet", output):
        return f"{found[1]}.labels"
    return None


def _code_by_fingerprint(root: Path, preset: str) -> dict[str, list[str]]:
    systems = YAML(typ="safe").load(root / PRESETS[preset]).get("systems", {})
    code = code_of_stages(root, {name: entry["kind"] for name, entry in systems.items()})
    return {(INPUTS / f"{key}.json").as_posix(): files for key, files in code.items()}


def _add_stage(lineage: Lineage, stage: Any, code: dict[str, list[str]]) -> None:
    for dependency in stage.deps:
        if isinstance(dependency, ParamsDependency):
            lineage.params.update(dependency.params)
        else:
            lineage.paths.update(code.get(dependency.def_path, [dependency.def_path]))
    if (stage.meta or {}).get("heavy"):
        lineage.costly_stages.add(stage.name)
