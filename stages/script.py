"""What every stage script does alike."""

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

Entry = TypeVar("Entry")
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
    """That of an entry's local model, if it has one: see named_files.py."""
    file = INPUTS / f"{key}.json"
    return file.read_text(encoding="utf-8") if file.exists() else ""


def run(main: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    try:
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
    precision = "fp32"
    hardware = sys.modules.get("argsift.models.networks.hardware")
    if "onnxruntime" in sys.modules:
        precision = "int8"
    elif hardware and hardware.has_bf16(hardware.best_device()):
        precision = "bf16"
    used = os.times()
    seconds = used.user + used.system + used.children_user + used.children_system
    if resuming := sys.modules.get("argsift_lab.systems.core.resuming"):
        seconds += sum(resuming.kept_cpu_seconds)
    cost = {"stage": stage, "cpu_seconds": round(seconds, 1), "precision": precision}
    write_json(COSTS / f"{stage}.json", cost)
