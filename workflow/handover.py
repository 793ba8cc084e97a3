"""What `dvc repro` does before and after a stage's command, for a command that runs elsewhere."""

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
def decide(name: str, script: Path) -> None:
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
