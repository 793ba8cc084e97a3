"""The commands that correct a map and hand it over."""

from pathlib import Path
from typing import Annotated

from typer import Option

import argsift
from argsift.cli.options import MapFolder


def export(
    folder: MapFolder,
    out: Annotated[Path, Option(help="The file to write.", metavar="FILE.docx|FILE.xlsx")],
    publish: Annotated[
        bool,
        Option(
            "--publish",
            help="Leave out ids and full text, and mask e-mail addresses and phone numbers.",
        ),
    ] = False,
) -> None:
    """Write a map as a Word report or an Excel workbook."""
    for warning in argsift.export_map(folder, out, publish=publish):
        print(f"Warning: {warning}")
    print(f"Open {out}")
