"""Making one plan for all the tables of an input."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from pydantic import ValidationError

from argsift.documents.header import name_key
from argsift.documents.sheets import Sheet
from argsift.errors import InputError, some_of
from argsift.settings import explain
from argsift.surveys.options import PlanOptions
from argsift.surveys.plan import NOT_NEEDED, Plan, PlannedColumn
from argsift.surveys.table_planner import TablePlanner


def plan_tables(
    sheets: Sequence[Sheet], options: PlanOptions, plan: Plan, as_survey: bool, guess_new: bool
) -> tuple[Plan, dict[str, str]]:
    """Complete a plan, and respell the tables' headers as it does.

    Also returns why each table that does not fit it cannot be read, by its name.
    """
    given = options.model_dump(include={"topic", "sides", "sheet"}, exclude_defaults=True)
    plan = plan.model_copy(update=given | ({"topic": None} if options.topic_column else {}))
    _respell(sheets, plan)
    if sheets:
        _refuse_missing_columns(sheets, plan)
    if plan.columns and not guess_new:
        plan = _with_the_rest_omitted(sheets, plan)

    shapes: dict[tuple[str, ...], list[Sheet]] = {}
    for sheet in sheets:
        shapes.setdefault(tuple(sheet.cells.columns), []).append(sheet)
    # The more rows, the surer the guess, which the other tables then follow.
    waiting = sorted(shapes.values(), key=lambda alike: -sum(len(one.cells) for one in alike))
    refused: dict[str, str] = {}
    for is_last_try in (False, True):
        failed = []
        for alike in waiting:
            try:
                plan = TablePlanner(_stacked(alike), options, plan, as_survey).finished()
            except InputError as error:
                failed.append(alike)
                refused |= {one.name: str(error) for one in alike if is_last_try}
        waiting = failed
    try:
        return Plan.model_validate(plan.model_dump()), refused
    except ValidationError as error:
        raise InputError(f"The options do not fit the plan: {explain(error).strip()}") from error


def _respell(sheets: Sequence[Sheet], plan: Plan) -> None:
    """A header is the same column whatever its case and spacing, in the plan and in each table."""
    spellings = {name_key(one.column): one.column for one in reversed(plan.columns)}
    planned = plan.by_header()
    for sheet in sheets:
        new: dict[str, str] = {}
        for header in sheet.cells:
            spelling = spellings.setdefault(name_key(header), header)
            if (
                header not in planned
                and spelling not in sheet.cells
                and spelling not in new.values()
            ):
                new[header] = spelling
        if new:
            sheet.cells = sheet.cells.rename(columns=new)
            sheet.other_names = {new.get(old, old): code for old, code in sheet.other_names.items()}
            sheet.merged = {(row, new.get(old, old)) for row, old in sheet.merged}


def _refuse_missing_columns(sheets: Sequence[Sheet], plan: Plan) -> None:
    present = {header for sheet in sheets for header in sheet.cells}
    needed = [one.column for one in plan.columns if one.role not in NOT_NEEDED]
    if missing := [header for header in needed if header not in present]:
        named = some_of([repr(header[:80]) for header in missing])
        raise InputError(
            f"The plan has the column{'s' if missing[1:] else ''} {named}, which {sheets[0].name} "
            "lacks. Correct the plan, or make a new one with `argsift plan` and give it as --plan."
        )


def _with_the_rest_omitted(sheets: Sequence[Sheet], plan: Plan) -> Plan:
    planned = plan.by_header()
    rest = dict.fromkeys(header for sheet in sheets for header in sheet.cells)
    return plan.with_columns(
        PlannedColumn(column=header, role="omitted", reason="the plan does not list it")
        for header in rest
        if header not in planned
    )


def _stacked(alike: list[Sheet]) -> Sheet:
    if len(alike) == 1:
        return alike[0]
    return replace(alike[0], cells=pd.concat([one.cells for one in alike], ignore_index=True))
