"""The Word report: a summary, a chapter per question, and the method."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import chi2_contingency

from argsift.outputs.export.charts import can_draw, points_chart, positions_chart, without_symbols
from argsift.outputs.export.findings import Findings, Group, Point, QuestionFindings
from argsift.outputs.export.method import method_remarks
from argsift.outputs.export.text import shortened
from argsift.outputs.export.word_document import TEXT_WIDTH_CM, WordDocument
from argsift.outputs.remarks import POSITION_NAMES, Remark, interval, percent, plural
from argsift.stances import CON, NONE, PRO
from argsift.text.answer_order import SMALL_BASE

SIDE_TITLES = {PRO: "Points for", CON: "Points against", NONE: "Points with no side"}
SIDE_PREFIXES = {PRO: "For: ", CON: "Against: ", NONE: ""}
POINTS_PER_SIDE, PARTS_PER_POINT = 15, 6
CHARTED_POINTS, CHARTED_QUESTIONS = 10, 50
COMPARED_POINTS, COMPARED_GROUPS, GROUPS_PER_TABLE = 10, 20, 5
LISTED_CAMPAIGNS = 10
NAMED_DIFFERENCES, DIFFERENT_FROM, SIGNIFICANCE = 3, 0.1, 0.01
SHORT_NAME = 110  # characters


def write_report(findings: Findings, path: Path) -> list[str]:
    questions = findings.questions
    title = questions[0].title if len(questions) == 1 else "Analysis of responses"
    document = WordDocument(title)
    document.paragraph(title, "Title")
    document.paragraph(findings.scope)
    _summary(document, findings)
    for number, question in enumerate(questions, 1):
        heading = question.title if len(questions) > 1 else "Findings"
        document.heading(heading, 1, new_page=len(questions) > 1)
        _Chapter(document, findings, question, has_charts=number <= CHARTED_QUESTIONS).write()
    document.heading("Method", 1)
    _remarks(document, method_remarks(findings))
    document.save(path)
    if len(questions) > CHARTED_QUESTIONS:
        return [f"Only the first {CHARTED_QUESTIONS} questions have charts."]
    return []


def _summary(document: WordDocument, findings: Findings) -> None:
    document.heading("Summary", 1)
    for question in findings.questions:
        if len(findings.questions) > 1:
            document.heading(question.title, 3)
        if question.claim:
            document.paragraph(f"For or against: {question.claim}")
        document.paragraph(_finding(question))
        listed = [point for point in question.points if point.comments and not point.candidate]
        for stance, prefix in SIDE_PREFIXES.items():
            for point in [one for one in listed if one.stance == stance][: 2 if prefix else 3]:
                count = plural(point.comments, findings.noun)
                if point.without_campaigns < point.comments:
                    count += f"; {point.without_campaigns:,} without campaigns"
                document.bullet(f"{prefix}{shortened(point.description, SHORT_NAME)} ({count})")
    caveats = [one.text for one in findings.remarks if one.kind == "respondents"]
    unchecked = sum(question.checked_shares is None for question in findings.questions)
    if unchecked == len(findings.questions):
        caveats.append("They come from models, and are unchecked.")
    elif unchecked:
        caveats.append(
            f"They come from models, and are unchecked for {unchecked} of the questions."
        )
    document.paragraph(" ".join([*caveats, "See the method at the end."]), "Warning")
    _remarks(document, [one for one in findings.remarks if one.kind == "no text"])


def _finding(question: QuestionFindings) -> str:
    """Where a check has corrected the shares, the model's own never stand alone."""
    shares = question.checked_shares
    if not shares:
        return question.headline
    return (
        f"{question.headline} Corrected by a checked sample, with 95% intervals: "
        f"{interval(shares[PRO])} for and {interval(shares[CON])} against."
    )


def _remarks(document: WordDocument, remarks: list[Remark]) -> None:
    for remark in remarks:
        document.paragraph(remark.text, "Warning" if remark.warning else "Normal")


def _count_and_share(count: int, total: int) -> str:
    return f"{count:,} ({percent(count, total)})"


def _marked(group: Group) -> str:
    return shortened(group.name, 60) + ("*" if group.is_small else "")


def _chart_label(text: str, otherwise: str) -> str:
    text = without_symbols(text)
    return text if text.strip() and can_draw(text) else otherwise


def _largest_or_pinned(points: Sequence[Point], count: int) -> list[Point]:
    return [point for place, point in enumerate(points) if place < count or point.has_pins]


class _Chapter:
    def __init__(
        self,
        document: WordDocument,
        findings: Findings,
        question: QuestionFindings,
        has_charts: bool,
    ) -> None:
        self.document, self.findings, self.question = document, findings, question
        self.has_charts = has_charts
        self.noun, self.total = findings.noun, question.everyone.comments
        self.kind = "point" if question.sides else "theme"
        made = [point for point in question.points if point.comments and not point.candidate]
        self.largest = sorted(made, key=lambda point: -point.comments)

    def write(self) -> None:
        question = self.question
        self.document.paragraph(_finding(question), "Finding")
        if question.sides and self.total:
            self._positions()
        _remarks(self.document, [one for one in question.remarks if one.warning])
        if others := [one.text for one in question.remarks if not one.warning]:
            self.document.paragraph(" ".join(others))
        if not self.total:
            return
        self._overview()
        titles = SIDE_TITLES if question.sides else dict.fromkeys(SIDE_TITLES, "Themes")
        for stance, title in titles.items():
            points = [point for point in question.points if point.stance == stance]
            self._points(title, [point for point in points if not point.candidate])
            candidates = [point for point in points if point.candidate]
            self._points(f"{title} outside the code frame", candidates)
        if question.other_pins:
            self.document.heading("Further quotes", 2)
            for quote in question.other_pins:
                self.document.quote(quote)
        for column, groups in question.groups.items():
            self._groups(self.findings.group_headers[column], groups)
        if question.campaigns:
            self._campaigns()

    def _positions(self) -> None:
        question, who = self.question, self.findings.person_noun
        groups = [question.everyone]
        if question.campaigns:
            groups.append(question.outside_campaigns)
        if self.has_charts:
            chart = positions_chart(groups, [group.name for group in groups])
            self.document.chart(chart, f"Positions, as shares of {who}s.")
        rows = self._position_rows("", groups, [group.name for group in groups])
        caption = f"Each {who} counts once."
        if question.campaigns:
            caption += " “Without campaigns” leaves out everyone who sent a form letter."
        if shares := question.checked_shares:
            estimates = [interval(shares[one]).replace(" (", "\n(") for one in POSITION_NAMES]
            rows.append(["Corrected by a checked sample", "", *estimates])
            caption += f" The corrected shares are of {self.noun}s, with 95% intervals."
        self.document.table(rows, 4, caption)

    def _position_rows(
        self, corner: str, groups: list[Group], labels: list[str]
    ) -> list[list[str]]:
        rows = [[corner, f"{self.findings.person_noun.capitalize()}s", *POSITION_NAMES.values()]]
        for group, label in zip(groups, labels, strict=True):
            counts = [group.positions[position] for position in POSITION_NAMES]
            figures = [_count_and_share(count, group.people) for count in counts]
            rows.append([label, f"{group.people:,}", *figures])
        return rows

    def _overview(self) -> None:
        points = self.largest[:CHARTED_POINTS]
        if not self.question.points:
            self.document.paragraph(f"No {self.kind} was found.")
        elif points and self.has_charts:
            self.document.heading(f"The most common {self.kind}s", 2)
            labels = [_chart_label(point.description, self._numbers(point)) for point in points]
            caption = f"The number of {self.noun}s with each {self.kind}. One may have several."
            if any(point.without_campaigns < point.comments for point in points):
                caption += " The pale part of a bar comes from form letters."
            self.document.chart(points_chart(points, labels, self.total, self.noun), caption)

    def _numbers(self, point: Point) -> str:
        numbers = ", ".join(str(one.number) for one in point.parts or [point])
        return f"{self.kind.capitalize()}{'s' if point.parts else ''} {numbers}"

    def _points(self, title: str, points: list[Point]) -> None:
        if not points:
            return
        self.document.heading(title, 2)
        shown = _largest_or_pinned(points, POINTS_PER_SIDE)
        for point in shown:
            self._point(point, nested=False)
            parts = _largest_or_pinned(point.parts, PARTS_PER_POINT)
            for part in parts:
                self._point(part, nested=True)
            self._note_rest(len(point.parts) - len(parts), f"smaller {self.kind}", " under this")
        self._note_rest(len(points) - len(shown), f"smaller {self.kind}")

    def _point(self, point: Point, nested: bool) -> None:
        self.document.heading(point.name, 4 if nested else 3)
        count = point.comments
        figures = [f"{plural(count, self.noun)} ({percent(count, self.total)})"]
        if point.people != count:
            figures[0] += f" from {plural(point.people, self.findings.person_noun)}"
        if point.without_campaigns != count:
            own = _count_and_share(
                point.without_campaigns, self.question.outside_campaigns.comments
            )
            figures.append(f"{own} without campaigns")
        if point.parts:
            figures.append(f"made up of {plural(len(point.parts), self.kind)}")
        else:
            figures.append(f"{self.kind} {point.number}")
        self.document.figures(" · ".join(figures), nested)
        for quote in point.quotes:
            self.document.quote(quote)

    def _note_rest(self, count: int, noun: str, where: str = "") -> None:
        if count:
            text = f"The workbook lists {plural(count, f'further, {noun}')}{where}."
            self.document.paragraph(text, "Caption")

    def _groups(self, header: str, every_group: list[Group]) -> None:
        if not every_group:
            return
        self.document.heading(f"Differences by {header}", 2)
        by_size = sorted(every_group, key=lambda group: -group.people)
        kept = {group.name for group in by_size[:COMPARED_GROUPS]}
        groups = [group for group in every_group if group.name in kept]
        for difference in self._differences(groups):
            self.document.bullet(difference)
        if self.question.sides:
            labels = list(map(_marked, groups))
            if self.has_charts and all(map(can_draw, labels)):
                caption = f"Positions by {header}.{self._small_base_note(groups)}"
                self.document.chart(positions_chart(groups, labels), caption)
            caption = f"Positions in each group.{self._small_base_note(groups)}"
            self.document.table(self._position_rows(header, groups, labels), 4, caption)
        if self.largest:
            for start in range(0, len(groups), GROUPS_PER_TABLE):
                self._points_by_group(groups[start : start + GROUPS_PER_TABLE])
        self._note_rest(len(every_group) - len(groups), "smaller group")

    def _points_by_group(self, groups: list[Group]) -> None:
        rows = [[self.kind.capitalize(), *map(_marked, groups)]]
        rows.append([f"All {self.noun}s", *(f"{group.comments:,}" for group in groups)])
        for point in self.largest[:COMPARED_POINTS]:
            figures = [
                _count_and_share(group.points[point.key], group.comments) for group in groups
            ]
            rows.append(
                [SIDE_PREFIXES[point.stance] + shortened(point.description, SHORT_NAME), *figures]
            )
        caption = f"The most common {self.kind}s, as shares of each group's {self.noun}s."
        first_column = TEXT_WIDTH_CM - 2.2 * max(len(groups), 3)
        self.document.table(rows, first_column, caption + self._small_base_note(groups))

    def _differences(self, groups: list[Group]) -> list[str]:
        """The points whose share varies most between groups, and more than it would by chance."""
        groups = [group for group in groups if not group.is_small]
        if len(groups) < 2:
            return []
        names = [group.name for group in groups]
        bases = np.array([group.comments for group in groups])
        gaps = {}
        for point in self.largest[:COMPARED_POINTS]:
            counts = np.array([group.points[point.key] for group in groups])
            shares = counts / bases
            most, least = shares.argmax(), shares.argmin()
            gap = shares[most] - shares[least]
            if (
                gap < DIFFERENT_FROM
                or chi2_contingency([counts, bases - counts]).pvalue > SIGNIFICANCE
            ):
                continue
            text = (
                f"“{shortened(point.description, SHORT_NAME)}” is in {percent(shares[most])} of "
                f"the {self.noun}s of “{names[most]}”, and {percent(shares[least])} of those of "
                f"“{names[least]}”."
            )
            gaps[text] = gap
        return sorted(gaps, key=gaps.__getitem__, reverse=True)[:NAMED_DIFFERENCES]

    def _small_base_note(self, groups: list[Group]) -> str:
        if not any(group.is_small for group in groups):
            return ""
        who = self.findings.person_noun
        return f" * Small base: fewer than {SMALL_BASE} {who}s, so a few answers move a share far."

    def _campaigns(self) -> None:
        campaigns = self.question.campaigns
        self.document.heading("Campaigns", 2)
        rows = [["Form letter", "Copies", "With words of their own"]]
        if self.question.sides:
            rows[0].append("Usual position")
        for campaign in campaigns[:LISTED_CAMPAIGNS]:
            copies = _count_and_share(campaign.copies, self.total)
            row = [
                f"{campaign.number}. “{campaign.letter}”",
                copies,
                f"{campaign.with_additions:,}",
            ]
            rows.append([*row, POSITION_NAMES[campaign.position]][: len(rows[0])])
        caption = f"A campaign is a set of {self.noun}s that share most of their wording."
        self.document.table(rows, 9.5, caption)
        self._note_rest(len(campaigns[LISTED_CAMPAIGNS:]), "smaller campaign")
