"""Reading the answers to closed questions, as a plan describes them."""

from collections.abc import Sequence
from typing import Literal

import pandas as pd

from argsift.settings import Settings
from argsift.surveys.choices import boxes_in, is_ordered
from argsift.surveys.given_positions import positions_of
from argsift.surveys.placeholders import is_unanswered
from argsift.surveys.plan import PlannedColumn
from argsift.text.spelling import spelling_key

WRITTEN_IN = "Other (written in)"
BOX_SEPARATOR = "; "  # between the boxes in a cell of a map's group column
UNTICKED = {"0", "false", "no", "unchecked", "not selected", "off"}

Ticks = tuple[str, ...]  # the answers that one row gave to one question


class ClosedQuestion(Settings):
    """A closed question, as a map's run.json describes it."""

    title: str  # in a grid, only its own row's label
    kind: Literal["single", "scale", "boxes", "ranking"]
    answers: list[str]  # in the order shown
    positions: dict[str, str] = {}  # by answer, if it has sides
    grid: str | None = None  # the question that it is one row of
    group: str | None = None  # its column in the tables, if results are compared by it


def ticks_by_row(columns: Sequence[PlannedColumn], cells: pd.DataFrame) -> list[Ticks]:
    """Return each row's answers to the question that these columns hold."""
    by_column = []
    for column in columns:
        if column.column in cells:
            values = cells[column.column].tolist()
            spellings = {spelling_key(answer): answer for answer in column.answers}
            ticks = {cell: _ticks(column, cell.strip(), spellings) for cell in set(values)}
            by_column.append([ticks[cell] for cell in values])
    if len(by_column) == 1:
        return by_column[0]
    return [sum(row, ()) for row in zip(*by_column, strict=True)] or [()] * len(cells)


def as_group(ticks: Ticks, has_boxes: bool) -> str:
    if not has_boxes:
        return "".join(ticks)
    return BOX_SEPARATOR.join(box.replace(BOX_SEPARATOR, ", ") for box in ticks)


def has_boxes(columns: Sequence[PlannedColumn]) -> bool:
    """Say whether one person can give several answers. A question with sides takes only one."""
    first = columns[0]
    return bool(first.is_box or first.separator) and not (first.ranked or first.positions)


def described(
    question: str, columns: Sequence[PlannedColumn], given: Sequence[str], group: str | None
) -> ClosedQuestion:
    """Describe a question. `given` are the answers that anyone gave."""
    first = columns[0]
    listed = [str(one.box) for one in columns] if first.is_box else first.answers
    answers = list(dict.fromkeys([*listed, *given]))
    kind: Literal["single", "scale", "boxes", "ranking"] = "single"
    if first.ranked:
        kind = "ranking"
    elif has_boxes(columns):
        kind = "boxes"
    elif len(answers) > 2 and is_ordered(answers):
        kind = "scale"
    grid = None if first.is_box else first.part_of
    title = question
    if grid and title.startswith(grid):
        title = title.removeprefix(grid).strip(" -–:/[]\n") or title
    positions = positions_of(answers, first.positions) if first.positions else {}
    return ClosedQuestion(
        title=title, kind=kind, answers=answers, positions=positions, grid=grid, group=group
    )


def _ticks(column: PlannedColumn, cell: str, spellings: dict[str, str]) -> Ticks:
    if is_unanswered(cell):
        return ()
    if column.is_box:
        key = spelling_key(cell)
        is_ticked = key not in UNTICKED or key == spelling_key(str(column.box))
        return (str(column.box),) if is_ticked else ()
    given = boxes_in(cell, column.separator, spellings) if column.separator else [cell]
    if column.ranked:
        given = given[:1]
    answers = (
        spellings.get(spelling_key(answer), WRITTEN_IN if column.write_ins else answer)
        for answer in given
    )
    return tuple(dict.fromkeys(answers))
