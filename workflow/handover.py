"""What `dvc repro` does before and after a stage's command, for a command that runs elsewhere."""

import shlex
import sys
import time
from pathlib import Path

import typer
from dvc.exceptions import DvcException
from dvc.repo import Repo
from dvc.stage import PipelineStage
from dvc.stage.cache import RunCacheNotFoundError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def decide(name: str, script: Path, fold_jobs: int = 1) -> None:
    """Write the stage's command to `script`, or nothing if it need not run."""
    commands = []
    with Repo(_wait_for_lock=True) as repo, repo.lock:
        stage = repo.stage.get_target(name)
        if stage.changed():
            stage.remove_outs()
            try:
                repo.stage_cache.restore(stage)
                _save(stage)
            except RunCacheNotFoundError:
                print(f"Running stage '{name}' on a node")
                commands = stage.cmd if isinstance(stage.cmd, list) else [stage.cmd]

    if commands and (shares := _shares(stage, fold_jobs)) > 1:
        # `script` then only joins the folds that these have saved.
        for share in range(shares):
            folder = script.parent.with_name(f"{script.parent.name}.folds{share}")
            lines = [f"export ARGSIFT_FOLDS={share}/{shares}", *commands]
            folder.mkdir(exist_ok=True)
            (folder / script.name).write_text("\n".join(lines), encoding="utf-8")
    elif commands:
        commands = [f"export DVC_STAGE={shlex.quote(name)}", *commands]
    script.write_text("\n".join(commands), encoding="utf-8")


@app.command()
def record(name: str, seconds: int) -> None:
    """Put the outputs in the cache and dvc.lock, waiting that long for this host to see them."""
    deadline = time.monotonic() + seconds
    with Repo(_wait_for_lock=True) as repo, repo.lock:
        stage = repo.stage.get_target(name)
        while not all(out.exists for out in stage.outs) and time.monotonic() < deadline:
            time.sleep(1)
        _save(stage)


def _shares(stage: PipelineStage, fold_jobs: int) -> int:
    """How many jobs the stage's folds are spread over."""
    if fold_jobs == 1 or not (stage.meta or {}).get("folds"):
        return 1
    for dep in stage.deps:
        if dep.def_path.startswith("data/splits/"):
            import pandas as pd

            return min(fold_jobs, pd.read_parquet(dep.fs_path, columns=["fold"])["fold"].nunique())
    return fold_jobs


def _save(stage: PipelineStage) -> None:
    stage.save()
    stage.commit()
    stage.dump(update_pipeline=False)


if __name__ == "__main__":
    try:
        app()
    except DvcException as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
