"""The Word report's charts and tables of people by answer, and its comparisons of groups."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import chi2_contingency

from argsift.outputs.export import charts
from argsift.outputs.export.findings import Findings
from argsift.outputs.export.small_groups import MIN_PUBLISHED_GROUP
from argsift.outputs.export.tallies import Group, Tally
from argsift.outputs.export.text import shortened
from argsift.outputs.export.word_document import WordDocument
from argsift.outputs.remarks import percent, plural
from argsift.stances import NONE
from argsift.text.answer_order import SMALL_BASE

MAX_CHARTS = 100
CHARTED_ANSWERS, DIVIDED_ANSWERS = 20, 8
COMPARED_GROUPS = 20
DIFFERENT_FROM, SIGNIFICANCE = 0.1, 0.01


def count_and_share(count: int, total: int) -> str:
    return f"{count:,} ({percent(count, total)})" if count else "–"


def marked(group: Group) -> str:
    return shortened(group.name, 60) + ("*" if group.is_small else "")


def compared(groups: Sequence[Group]) -> list[Group]:
    """Return the groups that are worth a row on paper. The workbook has them all."""
    large = sorted(groups, key=lambda group: -group.people)[:COMPARED_GROUPS]
    names = {group.name for group in large if group.people >= MIN_PUBLISHED_GROUP}
    return [group for group in groups if group.name in names] if len(names) > 1 else []


def difference(names: list[str], counts: list[int], bases: list[int]) -> tuple[float, str] | None:
    """Return the gap between the groups' shares, and its wording, if it is more than chance."""
    if len(names) < 2 or not all(bases):
        return None
    shares = np.divide(counts, bases)
    most, least = shares.argmax(), shares.argmin()
    gap = float(shares[most] - shares[least])
    table = [counts, np.subtract(bases, counts)]
    if gap < DIFFERENT_FROM or chi2_contingency(table).pvalue > SIGNIFICANCE:
        return None
    return gap, (
        f"{percent(shares[most])} in “{names[most]}”, against {percent(shares[least])} in "
        f"“{names[least]}”."
    )


class Figures:
    """Writes charts and tables into a document, and counts the charts."""

    def __init__(self, document: WordDocument, findings: Findings) -> None:
        self.document, self.findings = document, findings
        self.charts_wanted = 0

    def comparisons(self, tally: Tally) -> dict[str, list[Group]]:
        """Return the groups to compare, by column. Those made by opinions stay in the workbook."""
        opinions = {one.column for one in self.findings.closed if not one.describes_people}
        return {
            column: compared(groups)
            for column, groups in tally.groups.items()
            if column not in opinions and compared(groups)
        }

    def may_chart(self, labels: Sequence[str]) -> bool:
        """A chart whose labels the font cannot draw is left out. Its table remains."""
        if not all(map(charts.can_draw, labels)):
            return False
        self.charts_wanted += 1
        return self.charts_wanted <= MAX_CHARTS

    def closed_question(self, tally: Tally) -> None:
        everyone = tally.everyone
        answers = everyone.answers
        bars = [
            charts.Bar(charts.without_symbols(answer), count, self._colour(tally, answer))
            for answer, count in answers.items()
        ]
        if 0 < len(bars) <= CHARTED_ANSWERS and self.may_chart([bar.label for bar in bars]):
            image = charts.plain_bars(bars, everyone.people, {})
            self.document.chart(image, "A chart of the table below.")
        rows = [["Answer", f"{self.findings.person_noun.capitalize()}s", "Share"]]
        rows += [
            [one, f"{count:,}", percent(count, everyone.people)] for one, count in answers.items()
        ]
        caption = f"Of the {plural(everyone.people, self.findings.person_noun)} who answered."
        caption += {"boxes": " Each could tick several.", "ranking": " First choices."}.get(
            tally.kind, ""
        )
        self.document.table(rows, caption)

    def divided_chart(self, tally: Tally, groups: list[Group], labels: list[str]) -> bool:
        """Draw each group as a bar divided by answer, if that can be done. Say whether it was."""
        answers = _given_answers(groups)
        labels = list(map(charts.without_symbols, labels))
        is_drawn = tally.kind != "boxes" and len(answers) <= DIVIDED_ANSWERS
        if is_drawn := is_drawn and self.may_chart([*labels, *answers]):
            colours = charts.answer_colours(answers, tally.sides)
            figures = "; ".join(
                f"{label}: "
                + ", ".join(
                    f"{percent(group.answers.get(one, 0), group.people)} {one}" for one in answers
                )
                for label, group in zip(labels, groups, strict=True)
            )
            self.document.chart(charts.divided_bars(groups, labels, colours), figures)
        return is_drawn

    def answer_rows(self, corner: str, groups: list[Group], labels: list[str]) -> list[list[str]]:
        """Return a table with a row per group. An answer that nobody gave gets no column."""
        answers = _given_answers(groups)
        rows = [[corner, f"{self.findings.person_noun.capitalize()}s", *answers]]
        for label, group in zip(labels, groups, strict=True):
            counts = [count_and_share(group.answers.get(one, 0), group.people) for one in answers]
            rows.append([label, f"{group.people:,}", *counts])
        return rows

    def by_group(self, tally: Tally, column: str) -> None:
        groups, header = compared(tally.groups[column]), self.findings.group_headers[column]
        rows = self.answer_rows(shortened(header, 60), groups, list(map(marked, groups)))
        what = "Positions" if tally.kind == "positions" else f"Answers to “{tally.full_title}”"
        caption = f"{what} in each group.{self.group_note(tally.groups[column])}"
        self.document.table(rows, caption, may_turn=True)

    def answer_differences(self, tally: Tally) -> list[str]:
        """Name, for each group column, the answer on which its groups differ most."""
        said = []
        for groups in self.testable(tally):
            names, bases = [one.name for one in groups], [one.people for one in groups]
            gaps = [
                (found[0], f"“{answer}”: {found[1]}")
                for answer in _given_answers(groups)
                if (
                    found := difference(
                        names, [one.answers.get(answer, 0) for one in groups], bases
                    )
                )
            ]
            said += [max(gaps, key=lambda gap: gap[0])[1]] if gaps else []
        return said

    def testable(self, tally: Tally) -> list[list[Group]]:
        """Return each column's large groups, unless one person can be in several of them."""
        return [
            [group for group in groups if not group.is_small]
            for column, groups in self.comparisons(tally).items()
            if column not in self.findings.overlapping
        ]

    def group_note(self, every_group: list[Group]) -> str:
        groups, note = compared(every_group), ""
        if any(group.is_small for group in groups):
            who = self.findings.person_noun
            note += f" * Fewer than {SMALL_BASE} {who}s, so a few answers move a share far."
        if left_out := len(every_group) - len(groups):
            note += f" The workbook has {plural(left_out, 'smaller group')}."
        return note

    def _colour(self, tally: Tally, answer: str) -> str:
        side = tally.sides.get(answer, NONE)
        return charts.SIDE_COLOURS[side] if tally.sides else charts.PLAIN_COLOUR


def _given_answers(groups: list[Group]) -> list[str]:
    listed = dict.fromkeys(answer for group in groups for answer in group.answers)
    return [answer for answer in listed if any(group.answers.get(answer) for group in groups)]
