"""The commands that correct a map and hand it over."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import argsift
from argsift.cli.options import Force, MapFolder


def review(
    folder: Annotated[
        Path | None,
        Argument(help="A map to open. With none, the app starts from a file.", metavar="[MAP]"),
    ] = None,
    port: Annotated[
        int, Option(help="The port on this machine; 0 takes a free one.", min=0, max=65535)
    ] = 0,
    browser: Annotated[bool, Option(help="Open the app in a browser.")] = True,
) -> None:
    """Make, correct and check a map in a local web app."""
    from argsift.review.app.server import serve

    serve(folder, port, browser)


def export(
    folder: MapFolder,
    out: Annotated[Path, Option(help="The file to write.", metavar="FILE.docx|FILE.xlsx")],
    publish: Annotated[
        bool,
        Option(
            "--publish",
            help="Leave out ids and full text, mask personal details, and pool small groups.",
        ),
    ] = False,
    template: Annotated[
        Path | None,
        Option(help="A file whose styles, headers and footers to take.", metavar="FILE.docx"),
    ] = None,
    force: Force = False,
) -> None:
    """Write a map as a Word report or an Excel workbook."""
    for warning in argsift.export_map(folder, out, publish=publish, template=template, force=force):
        print(f"Warning: {warning}")
    print(f"Open {out}")
