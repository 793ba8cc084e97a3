"""What every stage script does alike."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import typer
from pydantic import TypeAdapter, ValidationError
from ruamel.yaml import YAML

from argsift.errors import InputError
from argsift.settings import explain

Entry = TypeVar("Entry")


def params(key: str = "") -> Any:
    """The value at a dotted key of params.yaml, read as YAML 1.2 as DVC reads it."""
    value = YAML(typ="safe").load(Path("params.yaml"))
    for part in filter(None, key.split(".")):
        value = value[part]
    return value


def entry(kind: type[Entry], key: str) -> Entry:
    """The value at a dotted key of params.yaml, validated and with its defaults filled in."""
    try:
        return TypeAdapter(kind).validate_python(params(key))
    except ValidationError as error:
        raise InputError(f"params.yaml has mistakes under {key}:\n{explain(error)}") from error


def run(main: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    try:
        app()
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
