"""The Word report's charts and tables of people by answer, and its comparisons of groups."""

from collections.abc import Mapping
from typing import Any

from scipy.stats import chi2_contingency

from argsift.outputs.export import charts
from argsift.outputs.export.small_groups import MIN_PUBLISHED_GROUP
from argsift.outputs.export.tallies import Breakdown, Group, Tally
from argsift.outputs.export.text import shortened
from argsift.outputs.export.word_document import Table, WordDocument
from argsift.outputs.remarks import percent, plural
from argsift.stances import NONE
from argsift.text.answer_order import SMALL_BASE

CHARTED_ANSWERS, DIVIDED_ANSWERS = 20, 8
COMPARED_GROUPS = 20
DIFFERENT_FROM, SIGNIFICANCE = 0.1, 0.01
KIND_NOTES = {"boxes": " Each could tick several.", "ranking": " First choices."}


def count_and_share(count: float, total: int) -> str:
    return f"{count:,} ({percent(count, total)})" if count else "–"


def write_closed_question(document: WordDocument, tally: Tally) -> None:
    counts, base = tally.everyone.counts, tally.everyone.base
    colours = charts.SIDE_COLOURS if tally.sides else {NONE: charts.PLAIN_COLOUR}
    bars = [
        charts.Bar(charts.without_symbols(answer), count, colours[tally.sides.get(answer, NONE)])
        for answer, count in counts.items()
    ]
    if 0 < len(bars) <= CHARTED_ANSWERS and document.may_chart([bar.label for bar in bars]):
        document.chart(charts.plain_bars(bars, base, {}), "A chart of the table below.")
    rows = [["Answer", f"{tally.who.capitalize()}s", "Share"]]
    rows += [[answer, f"{count:,}", percent(count, base)] for answer, count in counts.items()]
    caption = f"Of the {plural(base, tally.who)} who answered.{KIND_NOTES.get(tally.kind, '')}"
    document.table(Table(rows, caption))


def divided_chart(document: WordDocument, tally: Tally, groups: list[Group]) -> bool:
    """Draw each group as a bar divided by answer, if that can be done. Say whether it was."""
    answers = _given_answers(groups)
    groups = [group._replace(name=charts.without_symbols(group.name)) for group in groups]
    is_divisible = tally.kind != "boxes" and len(answers) <= DIVIDED_ANSWERS
    if not (is_divisible and document.may_chart([*(one.name for one in groups), *answers])):
        return False
    figures = [
        f"{group.name}: " + ", ".join(f"{group.percent(answer)} {answer}" for answer in answers)
        for group in groups
    ]
    image = charts.divided_bars(groups, charts.answer_colours(answers, tally.sides))
    document.chart(image, "; ".join(figures))
    return True


def answer_rows(tally: Tally, groups: list[Group], corner: str = "") -> list[list[str]]:
    """Return a header and a row per group. An answer that nobody gave gets no column."""
    answers = _given_answers(groups)
    rows = [[corner, f"{tally.who.capitalize()}s", *answers]]
    for group in groups:
        counts = [count_and_share(group.of(answer), group.base) for answer in answers]
        rows.append([group.name, f"{group.people:,}", *counts])
    return rows


def comparisons(tally: Tally) -> list[Breakdown]:
    """Return the columns to compare groups by. Those made by opinions stay in the workbook."""
    if tally.describes_people:
        return []
    return [one for one in tally.breakdowns.values() if not one.by_opinion and compared(one)]


def compared(breakdown: Breakdown) -> list[Group]:
    """Return the groups that are worth a row on paper. The workbook has them all."""
    large = sorted(breakdown.groups, key=lambda group: -group.people)[:COMPARED_GROUPS]
    names = {group.name for group in large if group.people >= MIN_PUBLISHED_GROUP}
    return [group for group in breakdown.groups if group.name in names] if len(names) > 1 else []


def marked_groups(breakdown: Breakdown, who: str) -> tuple[list[Group], str]:
    """Return the compared groups as a table names them, and what its caption must add."""
    groups, note = compared(breakdown), ""
    if any(group.is_small for group in groups):
        note += f" * Fewer than {SMALL_BASE} {who}s, so a few answers move a share far."
    if left_out := len(breakdown.groups) - len(groups):
        note += f" The workbook has {plural(left_out, 'smaller group')}."
    return [one._replace(name=shortened(one.name, 60) + "*" * one.is_small) for one in groups], note


def answers_by_group(tally: Tally, breakdown: Breakdown) -> Table:
    groups, note = marked_groups(breakdown, tally.who)
    rows = answer_rows(tally, groups, corner=shortened(breakdown.header, 60))
    what = f"Answers to “{tally.full_title}”" if tally.kind else "Positions"
    return Table(rows, f"{what} in each group.{note}", may_turn=True)


def answer_differences(tally: Tally) -> list[str]:
    """Name, for each group column, the answer on which its groups differ most."""
    said = []
    for breakdown in comparisons(tally):
        answers = _given_answers(breakdown.groups)
        if gaps := differences(breakdown, {answer: answer for answer in answers}):
            said.append(max(gaps, key=gaps.__getitem__))
    return said


def differences(breakdown: Breakdown, labels: Mapping[Any, str]) -> dict[str, float]:
    """Word the labelled counts in which large groups differ beyond chance, and give each gap."""
    groups = [group for group in compared(breakdown) if not group.is_small]
    if breakdown.overlaps or len(groups) < 2:
        return {}
    gaps = {}
    for key, label in labels.items():
        shares = [group.of(key) / group.base for group in groups]
        gap = round(max(shares) - min(shares), 9)
        table = [[group.of(key), group.base - group.of(key)] for group in groups]
        if gap >= DIFFERENT_FROM and chi2_contingency(table).pvalue <= SIGNIFICANCE:
            ends = groups[shares.index(max(shares))], groups[shares.index(min(shares))]
            most, least = (f"{one.percent(key)} in “{one.name}”" for one in ends)
            gaps[f"“{label}”: {most}, against {least}."] = gap
    return gaps


def _given_answers(groups: list[Group]) -> list[str]:
    listed = dict.fromkeys(answer for group in groups for answer in group.counts)
    return [answer for answer in listed if any(group.of(answer) for group in groups)]
