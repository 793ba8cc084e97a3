"""What the terminal says of a plan."""

from argsift.surveys.plan import NOT_NEEDED, ROLE_NAMES, Plan, PlannedColumn

LONGEST_HEADER = 70
MOST_LISTED = 12


def print_plan(plan: Plan) -> None:
    """Print a line for each question, and one for each other role."""
    lines: dict[str, str] = {}
    for column in plan.columns:
        if column.role not in NOT_NEEDED:
            header = column.question if column.is_box and not column.is_text else column.column
            lines.setdefault(header, f"{_shortened(header)}: {_taken_as(column)}")
    for role in NOT_NEEDED:
        headers = [_shortened(one.column) for one in plan.with_role(role)]
        more = f" and {len(headers) - MOST_LISTED:,} more" if headers[MOST_LISTED:] else ""
        if headers:
            listed = "; ".join(headers[:MOST_LISTED])
            lines[role] = f"{ROLE_NAMES[role].capitalize()}: {listed}{more}"
    print("How the columns are taken:")
    for line in lines.values():
        print(f"  {line}")


def _taken_as(column: PlannedColumn) -> str:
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
