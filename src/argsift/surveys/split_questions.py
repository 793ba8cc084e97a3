"""Questions that an export spreads over several columns: grids, and a column for each tick box."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from argsift.documents.sheets import Sheet
from argsift.surveys import wording
from argsift.surveys.choices import is_ordered, tally
from argsift.surveys.closed import UNTICKED
from argsift.surveys.plan import PlannedColumn
from argsift.text.answer_order import natural_order
from argsift.text.spelling import spelling_key

# "Question - Part", "Question [Part]", "Question: Part", "Question/Part", "Question (choice=Part)"
BEFORE_A_PART = re.compile(r"\s[-–:]\s|:\s|\s*\[|\s*\(choice=|(?<=[?.)])/")
QUALTRICS_MARK = re.compile(r"^Selected Choice - | - Text$")
TICKS = {"1", "x", "✓", "✔", "true", "yes", "checked", "selected", "on"}


def stems_of(headers: list[str]) -> dict[str, str]:
    """Return the question that each header shares with its neighbours, if any."""
    starts = [
        [header[: found.start()] for found in BEFORE_A_PART.finditer(header) if found.start()]
        for header in headers
    ]
    counts = Counter(start for own in starts for start in own)
    stems = {}
    for place, header in enumerate(headers):
        # SurveyMonkey puts the question alone above its first column.
        whole = [header] if counts[header] else []
        neighbours = [headers[at] for at in (place - 1, place + 1) if 0 <= at < len(headers)]
        shared = [
            start
            for start in [*starts[place], *whole]
            if any(other.startswith(start) for other in neighbours)
            and counts[start] + (start in neighbours or start == header) > 1
            and wording.number_of(start) != start.casefold().lstrip("q").rstrip(".")
        ]
        if shared:
            stems[header] = max(shared, key=lambda one: ("?" in one, counts[one], len(one)))
    return stems


def part_of(header: str, stem: str) -> str:
    """Return the words of a header that follow its question."""
    rest = header.removeprefix(stem)
    if found := BEFORE_A_PART.match(rest):
        is_bracketed = "[" in found[0] or "(" in found[0]
        rest = rest[found.end() : -1 if is_bracketed and rest.endswith(("]", ")")) else None]
    return QUALTRICS_MARK.sub("", rest.strip())


def with_parts(sheet: Sheet, guesses: list[PlannedColumn]) -> Iterator[PlannedColumn]:
    """Yield the columns that are one tick box, or one row of a grid."""
    stems = stems_of([one.column for one in guesses])
    for stem, run in groupby(guesses, key=lambda one: stems.get(one.column)):
        if stem is not None:
            columns = list(run)
            question = stem.removesuffix(" - Selected Choice").strip()
            found = _boxes(sheet, columns, stem) or _grid(columns)
            yield from (one.replace(part_of=question) for one in found)


def _boxes(sheet: Sheet, columns: list[PlannedColumn], stem: str) -> list[PlannedColumn]:
    parts = {one.column: part_of(one.column, stem) for one in columns}
    values = {one.column: set(map(spelling_key, tally(sheet.cells[one.column]))) for one in columns}
    boxes = [one for one in columns if _is_box(values[one.column], parts[one.column])]
    others = [one for one in columns if one not in boxes]
    is_grid = any(
        one.role == "closed" and not wording.asks_to_specify(parts[one.column]) for one in others
    )
    if len(boxes) < 2 or is_grid or not any(values[one.column] for one in boxes):
        return []
    reason = "it is one tick box of a question"
    found = [
        PlannedColumn(column=one.column, role="closed", box=parts[one.column], reason=reason)
        for one in boxes
        if values[one.column] or one.role == "empty" and not _is_for_typing(parts[one.column])
    ]
    if not any(str(one.box).casefold().startswith("other") for one in found):
        typed = [one for one in others if wording.asks_to_specify(parts[one.column])]
        found += [one.replace(box="Other") for one in typed[:1]]
    return found


def _is_box(values: set[str], part: str) -> bool:
    """A ticked cell repeats the box's label, or has a mark or the box's number."""
    if values <= {spelling_key(part)}:
        return bool(part)
    if values <= {"yes", "no"} and "no" in values:
        return False  # A grid of yes and no, which everyone answered.
    ticked = values - UNTICKED
    return ticked <= TICKS or (len(values) == 1 and min(values).isdigit())


def _is_for_typing(part: str) -> bool:
    return wording.asks_why(part) or wording.asks_to_specify(part) or wording.is_open(part)


def _grid(columns: list[PlannedColumn]) -> list[PlannedColumn]:
    """Every row of a grid lists the same answers, also those that nobody gave in it."""
    rows = [one for one in columns if one.role == "closed" and not one.separator]
    counts = Counter(spelling_key(answer) for one in rows for answer in one.answers)
    if len(rows) < 2 or max(counts.values()) < 2:
        return []
    spellings = {spelling_key(answer): answer for one in rows for answer in one.answers}
    answers = list(spellings.values())
    if not is_ordered(answers):
        return rows
    return [one.replace(answers=natural_order(answers)) for one in rows]
