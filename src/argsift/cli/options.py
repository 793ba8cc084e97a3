"""The options that several commands share."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option
from typer.core import TyperCommand

from argsift.errors import InputError

Inputs = Annotated[list[Path], Argument(help="Tables, documents or folders of them.")]
FolderOut = Annotated[Path, Option(help="The folder to write.", metavar="DIR")]
Topic = Annotated[str | None, Option(help="A subject, a proposal or a yes/no question.")]
TextColumn = Annotated[str | None, Option(help="The column with the text.")]
TextColumns = Annotated[
    list[str] | None,
    Option(help="A column with text. Repeatable; with no topic, its header is the question."),
]
IdColumn = Annotated[str | None, Option(help="The column that identifies a row.")]
TopicColumn = Annotated[str | None, Option(help="The column with each row's topic.")]
GroupBy = Annotated[str | None, Option(help="A column whose groups are compared.")]
GroupColumns = Annotated[
    list[str] | None, Option(help="A column whose groups are compared. Repeatable.")
]
ClosedColumns = Annotated[list[str] | None, Option(help="A closed question to count. Repeatable.")]
PositionColumns = Annotated[
    list[str] | None,
    Option(help="The closed answer that a text explains, such as agree or disagree. Repeatable."),
]
PositionValues = Annotated[
    list[str] | None,
    Option(help="What an answer means, such as '5=pro'. Repeatable.", metavar="A=POSITION"),
]
Sides = Annotated[
    Literal["auto", "yes", "no"], Option(help="Whether all questions have a for and against.")
]
HiddenRows = Annotated[
    Literal["ask", "read", "skip"], Option(help="What to do with rows that a workbook hides.")
]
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
Force = Annotated[
    bool, Option("--force", help="Replace a file that argsift did not write, or that was changed.")
]
Quiet = Annotated[bool, Option("--quiet", help="Show no progress.")]
MapFolder = Annotated[Path, Argument(help="A folder that `argsift map` wrote.", metavar="MAP")]
Regroup = Annotated[
    bool, Option("--regroup", help="Propose the points afresh, and drop your edits of them.")
]
Edits = Annotated[
    Path | None, Option(help="Apply the edits.jsonl of another map's review.", metavar="FILE")
]


def position_values(given: list[str] | None) -> dict[str, str]:
    """Read each `--position-value`."""
    values = {}
    for pair in given or []:
        answer, equals, position = pair.rpartition("=")
        if not equals:
            raise InputError(f"--position-value {pair!r} must look like 'Strongly agree=pro'.")
        values[answer] = position.strip().lower()
    return values


class Command(TyperCommand):
    """Refuses an option that is given twice and cannot repeat, where the last would win unseen."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            if count > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                advice = " To ask several questions, use a plan." if option.name == "topic" else ""
                raise InputError(f"This command takes one {option.opts[0]}, not {count}.{advice}")
        return super().parse_args(ctx, args)
