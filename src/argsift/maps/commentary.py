"""The commentary on a question: a person's, or else a language model's draft.

Both may hold the markers `[point 3]` and `[quote 3]`. They are filled in when the text is shown,
so its figures follow every edit.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from argsift.maps.tables import MapTables

NUMBER = re.compile(r"\[(?:point|quote) (\d{1,9})\]")
POINTS = re.compile(r"\[point \d{1,9}\](?: *\[point \d{1,9}\])*")
MARKER = re.compile(rf"{POINTS.pattern}|\[quote \d{{1,9}}\]")
GONE = "a point that is no longer in this report"


class Commentary(NamedTuple):
    text: str
    drafted_by: str | None  # the language model, until a person accepts or rewrites its draft
    source: str  # the text with its markers, which is what a person edits or accepts


def point_marker(point: int) -> str:
    return f"[point {point}]"


def quote_marker(point: int) -> str:
    return f"[quote {point}]"


def commentary_on(
    tables: MapTables, topic: str, quote_of: Callable[[int], str | None]
) -> Commentary | None:
    """Return the text to show. `quote_of` gives a point's best quote, as this output words it."""
    run, clusters = tables.run, tables.clusters
    points = clusters[(clusters["topic"] == topic) & ~clusters["hidden"]].set_index("cluster")
    text, drafted_by = run.writing.questions.get(topic, ""), None
    if topic not in run.writing.questions and run.llm is not None:
        sides = run.llm.drafted_sides
        # A draft's sentence is no longer true once its point has gone or changed sides.
        unchanged = {point for point, side in points["stance"].items() if sides.get(point) == side}
        text = " ".join(lines_about(run.llm.drafts.get(topic, ""), unchanged))
        drafted_by = run.llm.model

    def filled(marker: re.Match[str]) -> str:
        numbers = _numbers(marker[0])
        if POINTS.fullmatch(marker[0]):
            return f"({'; '.join(_counted(points, number, run.noun) for number in numbers)})"
        quote = quote_of(numbers[0]) if numbers[0] in points.index else None
        return f"“{quote}”" if quote else ""

    shown = MARKER.sub(filled, text).strip()
    return Commentary(shown, drafted_by, text) if shown else None


def lines_about(draft: str, points: set[int]) -> list[str]:
    """Return the sentences of a draft that cite no other point than these."""
    return [line for line in draft.splitlines() if points.issuperset(_numbers(line))]


def _numbers(text: str) -> list[int]:
    return list(map(int, NUMBER.findall(text)))


def _counted(points: pd.DataFrame, number: int, noun: str) -> str:
    if number not in points.index:
        return GONE
    name, count = points.loc[number, ["name", "comments"]]
    return f"{name.rstrip('.')}: {count:,} {noun}{'' if count == 1 else 's'}"
