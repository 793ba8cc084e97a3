"""Private. The `argsift` command."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer
from typer import Option

import argsift
from argsift.cli.commands import COMMANDS
from argsift.cli.options import Command
from argsift.errors import InputError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(argsift.__version__)
        raise typer.Exit


@app.callback()
def overview(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find the pro and con arguments in texts, and group those that make the same point."""


for command in COMMANDS:
    app.command(command.__name__.removesuffix("_command"), cls=Command)(command)


def main() -> None:
    # PyTorch's millions of lasting objects cost seconds to scan while it loads and at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
