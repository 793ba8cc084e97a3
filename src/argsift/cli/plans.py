"""The command that writes a survey's plan, and what the terminal says of a plan."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import argsift
from argsift.cli import options as shared

if TYPE_CHECKING:
    from argsift.surveys.plan import Plan, PlannedColumn

LONGEST_HEADER = 70
MOST_LISTED = 12


def plan(
    inputs: shared.Inputs,
    out: Annotated[Path, Option(help="The file to write.", metavar="FILE.yaml")],
    topic: shared.Topic = None,
    text_column: shared.TextColumns = None,
    id_column: shared.IdColumn = None,
    topic_column: shared.TopicColumn = None,
    group_by: shared.GroupColumns = None,
    closed_column: shared.ClosedColumns = None,
    position_column: shared.PositionColumns = None,
    position_value: shared.PositionValues = None,
    sides: shared.Sides = "auto",
    sheet: shared.SheetName = None,
    encoding: shared.Encoding = None,
    hidden_rows: shared.HiddenRows = "ask",
    force: shared.Force = False,
) -> None:
    """Write how each column of a survey is taken, or a map's plan, as a file to correct."""
    found = argsift.plan_survey(
        inputs,
        topic,
        out=out,
        text_column=text_column,
        id_column=id_column,
        topic_column=topic_column,
        group_by=group_by,
        closed_column=closed_column,
        position_column=position_column,
        position_values=shared.position_values(position_value),
        sides=sides,
        sheet=sheet,
        encoding=encoding,
        hidden_rows=hidden_rows,
        force=force,
    )
    print_plan(found)
    print(f"Correct {out}, and give it to `argsift map` as --plan.")


def print_plan(plan: "Plan") -> None:
    """Print a line for each question, and one for each other role."""
    from argsift.surveys.plan import NOT_NEEDED, ROLE_NAMES

    lines: dict[str, str] = {}
    for column in plan.columns:
        if column.role not in NOT_NEEDED:
            is_box = column.is_box and not column.is_text
            header = _shortened(column.question if is_box else column.column)
            key = column.question if is_box else column.column
            lines.setdefault(key, f"{header}: {_taken_as(column)}")
    for role in NOT_NEEDED:
        headers = [_shortened(one.column) for one in plan.with_role(role)]
        more = f" and {len(headers) - MOST_LISTED:,} more" if headers[MOST_LISTED:] else ""
        if headers:
            listed = "; ".join(headers[:MOST_LISTED])
            lines[role] = f"{ROLE_NAMES[role].capitalize()}: {listed}{more}"
    print("How the columns are taken:")
    for line in lines.values():
        print(f"  {line}")


def _taken_as(column: "PlannedColumn") -> str:
    from argsift.surveys.plan import ROLE_NAMES

    words = ROLE_NAMES[column.role]
    if column.role == "explanation":
        words += f" of “{_shortened(str(column.explains))}”"
    elif column.role == "closed" and column.positions:
        words += " with sides"
    elif column.role == "closed" and (column.is_box or column.separator):
        words = "ranking, of which first places are counted" if column.ranked else "tick boxes"
    return f"{words}, and group" if column.group else words


def _shortened(header: str) -> str:
    """Keep the end too, which is all that the rows of a grid differ in."""
    header = " ".join(header.split())
    if len(header) <= LONGEST_HEADER:
        return header
    return f"{header[: LONGEST_HEADER - 26]}…{header[-25:]}"
