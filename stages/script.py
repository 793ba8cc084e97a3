"""What every stage script does alike."""

import hashlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, overload

import typer
from pydantic import TypeAdapter, ValidationError
from ruamel.yaml import YAML

from argsift.errors import InputError
from argsift.settings import explain
from argsift.storage.files import write_json
from argsift_lab import costs

Entry = TypeVar("Entry")
ROOT = Path(__file__).parents[1]
INPUTS = Path("results/inputs")
COSTS = Path("logs/costs")


def params(key: str = "") -> Any:
    """The value at a dotted key of params.yaml, read as YAML 1.2 as DVC reads it."""
    value = YAML(typ="safe").load(Path("params.yaml"))
    for part in filter(None, key.split(".")):
        value = value[part]
    return value


@overload
def entry(kind: type[Entry], key: str) -> Entry: ...
@overload
def entry(kind: object, key: str) -> Any: ...
def entry(kind: Any, key: str) -> Any:
    """The value at a dotted key of params.yaml, validated and with its defaults filled in."""
    try:
        return TypeAdapter(kind).validate_python(params(key))
    except ValidationError as error:
        raise InputError(f"params.yaml has mistakes under {key}:\n{explain(error)}") from error


def fingerprint_of(key: str) -> str:
    """What `check` recorded of an entry's or a script's files: see fingerprints.py.

    It is refused if the code has changed since, as the result would be cached under the old code.
    """
    file = INPUTS / f"{key}.json"
    if not file.exists():
        return ""
    fingerprint = file.read_text(encoding="utf-8")
    for name, recorded in json.loads(fingerprint)["code"].items():
        if not (ROOT / name).is_file() or checksum(ROOT / name) != recorded:
            raise InputError(
                f"{name} has changed since `check` ran. Run again, and without --single-item."
            )
    return fingerprint


def checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def run(main: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    try:
        fingerprint_of(f"stages.{Path(sys.argv[0]).stem}")
        app()
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except SystemExit as end:
        if not end.code and (stage := os.environ.get("DVC_STAGE")):
            _write_cost(stage)
        raise


def _write_cost(stage: str) -> None:
    """Beside the logs, since a time would make each run's outputs differ."""
    used = os.times()
    own = costs.own_cost(used.user + used.system + used.children_user + used.children_system)
    cost = costs.total_cost([own, *costs.kept_folds])
    write_json(COSTS / f"{stage}.json", {"stage": stage, **cost})
