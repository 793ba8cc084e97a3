"""What every stage script does alike."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer
from ruamel.yaml import YAML

from argsift.errors import InputError


def params(key: str = "") -> Any:
    """The value at a dotted key of params.yaml, read as YAML 1.2 as DVC reads it."""
    value = YAML(typ="safe").load(Path("params.yaml"))
    for part in filter(None, key.split(".")):
        value = value[part]
    return value


def run(main: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    try:
        app()
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
