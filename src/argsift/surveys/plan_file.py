"""A plan as a commented YAML file, for a person to correct."""

import io
from pathlib import Path

from pydantic import ValidationError
from ruamel.yaml import YAML, CommentedMap, YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from argsift.errors import InputError
from argsift.settings import explain
from argsift.storage.destinations import writing_output
from argsift.surveys.plan import Plan, PlannedColumn

INTRODUCTION = """\
# How argsift reads this survey. Correct it, and run:
#
#   argsift map SURVEY --plan THIS_FILE --out map
#
# Each column has one of these roles:
#
#   closed       A closed question, which is counted. `answers` gives their order, and `positions`
#                which are pro, con, mixed or none. `group: true` compares all results by it.
#   sides        A proposal or a yes/no question: its text is sorted into for and against.
#   open         Any other question: its text is grouped into themes.
#   explanation  The reasons for the answer in the column that it `explains`.
#   group        Results are compared by it.
#   id, author   Identifies a row, or the person who wrote several rows.
#   kept         Not analysed, but copied into the map for the workbook.
#   name, personal, omitted
#                Not copied into the map. Nor is a column that you delete from this file.
#
# `wording` rewords a question. `code_frame` gives one its own codes, as a list or a file's name.

"""
# Without quotation marks, other YAML readers would take Yes for true and 1 for a number.
PLAIN_KEYS = ("role", "sides")


def write_plan(plan: Plan, path: Path, force: bool = False) -> None:
    with writing_output(path, force) as draft:
        draft.write_text(as_yaml(plan), encoding="utf-8")


def as_yaml(plan: Plan) -> str:
    content = {"format": plan.format} | _quoted(plan.model_dump(exclude_defaults=True))
    content["columns"] = list(map(_entry, plan.columns))
    yaml, text = YAML(), io.StringIO()
    yaml.width = 1_000_000  # so that each header stays on one line
    yaml.indent(sequence=4, offset=2)
    yaml.dump(content, text)
    return INTRODUCTION + text.getvalue().replace("\n  - column:", "\n\n  - column:")


def read_plan(path: Path) -> Plan:
    """Read a plan. The name of a code frame's file is taken from the plan's own folder."""
    if not path.is_file():
        raise InputError(f"The plan {path} does not exist.")
    try:
        # The base loader leaves every value as the text that was typed.
        plan = Plan.model_validate(YAML(typ="base").load(path))
    except YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        raise InputError(f"{path} is not a valid plan:\n{explain(error)}") from error
    return plan.with_columns(
        one.replace(code_frame=str(path.resolve().parent / one.code_frame))
        for one in plan.columns
        if isinstance(one.code_frame, str)
    )


def _entry(column: PlannedColumn) -> CommentedMap:
    entry = CommentedMap(_quoted(column.model_dump(exclude_defaults=True, exclude={"reason"})))
    if column.reason:
        entry.yaml_add_eol_comment(" ".join(column.reason.split()), "role")
    return entry


def _quoted(content: dict) -> dict:
    def quoted(value: object) -> object:
        if isinstance(value, dict):
            return {quoted(answer): position for answer, position in value.items()}
        if isinstance(value, list):
            return list(map(quoted, value))
        return DoubleQuotedScalarString(value) if isinstance(value, str) else value

    return {key: value if key in PLAIN_KEYS else quoted(value) for key, value in content.items()}
