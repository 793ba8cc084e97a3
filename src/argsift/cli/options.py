"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from argsift.errors import InputError

Inputs = Annotated[list[Path], Argument(help="Tables, documents or folders of them.")]
FolderOut = Annotated[Path, Option(help="The folder to write.", metavar="DIR")]
TextColumn = Annotated[list[str] | None, Option(help="The column with the text.")]
IdColumn = Annotated[str | None, Option(help="The column that identifies a row.")]
TopicColumn = Annotated[str | None, Option(help="The column with each row's topic.")]
GroupBy = Annotated[list[str] | None, Option(help="A column whose groups are compared.")]
Unit = Annotated[Literal["sentence", "row"], Option(help="Judge each sentence, or each row whole.")]
Threshold = Annotated[
    float | None, Option(help="How alike a point's arguments must be; higher is finer.")
]
MinConfidence = Annotated[
    float, Option(help="Leave out arguments that are less sure than this, from 0 to 1.")
]
KeyPoints = Annotated[
    Path | None,
    Option(help="A code frame: your own points, or a map's clusters.csv.", metavar="FILE"),
]
CsvOut = Annotated[Path, Option(help="The CSV file to write.", metavar="FILE.csv")]
Model = Annotated[Path | None, Option(help="A model folder that the pipeline exported.")]
SheetName = Annotated[str | None, Option(help="The sheet to read, if a workbook has several.")]
Encoding = Annotated[str | None, Option(help="The text files' encoding, such as cp1250.")]
Quiet = Annotated[bool, Option("--quiet", help="Show no progress.")]
MapFolder = Annotated[Path, Argument(help="A folder that `argsift map` wrote.", metavar="MAP")]
Edits = Annotated[
    Path | None, Option(help="Apply the edits.jsonl of another map's review.", metavar="FILE")
]


def only_one(flag: str, names: list[str] | None) -> str | None:
    """`map` repeats this flag, so elsewhere a second one must not pass unseen."""
    if names and len(names) > 1:
        raise InputError(f"This command takes one {flag}, not {len(names)}.")
    return names[0] if names else None
