"""Private. The `argsift` command."""

import atexit
import gc
import io
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import argsift
from argsift.cli import handover, maps, plans, tables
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


app.command("map")(maps.map_command)
app.command()(plans.plan)
app.command()(handover.review)
app.command()(handover.export)
app.command()(maps.index)
app.command()(maps.search)
app.command()(tables.similarity)
app.command("pairs")(tables.pairs_command)
app.command()(tables.consolidate)
app.command()(tables.audit)


@app.command()
def init(
    folder: Annotated[Path, Argument(help="A new or empty folder.")],
    preset: Annotated[
        Literal["sample", "cpu", "paper"] | None,
        Option(help="What params.yaml starts as.", show_default="sample"),
    ] = None,
    update: Annotated[
        bool, Option("--update", help="Replace an existing workspace's code with this version's.")
    ] = False,
) -> None:
    """Write a pipeline workspace."""
    argsift.init_workspace(folder, preset=preset, update=update)
    print(f"In {folder}, run `snakemake --cores 2` or `dvc repro`.")


for command in app.registered_commands:
    command.cls = Command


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
