"""One question's chapter of the Word report, and its parts of the appendices."""

from collections import Counter
from dataclasses import replace

from argsift.outputs.export import charts
from argsift.outputs.export.findings import Point, QuestionFindings
from argsift.outputs.export.tallies import Group, Tally
from argsift.outputs.export.text import shortened
from argsift.outputs.export.word_figures import (
    Figures,
    compared,
    count_and_share,
    difference,
    marked,
)
from argsift.outputs.remarks import percent, plural
from argsift.stances import CON, NONE, POSITION_NAMES, PRO

SIDE_TITLES = {PRO: "Points for", CON: "Points against", NONE: "Points with no side"}
SIDE_PREFIXES = {PRO: "For: ", CON: "Against: ", NONE: ""}
# A point needs this many comments, and this share of them, for a heading of its own.
MAIN_FROM_COMMENTS, MAIN_FROM_SHARE = 3, 0.02
MAIN_PER_SIDE, PARTS_PER_POINT, SMALLER_LISTED = 8, 5, 30
CHARTED_POINTS, COMPARED_POINTS, NAMED_DIFFERENCES = 12, 10, 3
LISTED_CAMPAIGNS = 10
SHORT_NAME = 110  # characters


class Chapter:
    def __init__(self, figures: Figures, question: QuestionFindings) -> None:
        self.figures, self.question = figures, question
        self.document, self.findings = figures.document, figures.findings
        self.noun, self.total = self.findings.noun, question.writers.everyone.comments
        self.kind = "point" if question.sides else "theme"
        # Where closed answers give the positions, the report shows those answers instead.
        is_read = question.sides and self.total and not question.has_closed_sides
        self.positions = question.positions if is_read else None
        self.main = self._main_points()
        self.largest = sorted(
            (point for point in self.main if not point.candidate), key=lambda one: -one.comments
        )
        main = {point.key for point in self.main}
        self.smaller = [point for point in question.points if point.key not in main]

    def write(self, closed: list[Tally], appendix: str) -> None:
        """Write the chapter, with those of its `closed` questions that no other has shown."""
        question, document = self.question, self.document
        if question.claim:
            document.paragraph(f"For or against: {question.claim}")
        document.paragraph(question.headline, "Finding")
        for tally in closed:
            if tally.full_title != question.title:
                document.paragraph(tally.full_title, "Question")
            self.figures.closed_question(tally)
        if self.positions:
            self._positions(self.positions)
        if question.commentary:
            document.prose(question.commentary.text)
            if model := question.commentary.drafted_by:
                note = f"The language model {model} wrote this commentary. Nobody has checked it."
                document.paragraph(note, "Caption")
        if any(remark.warning for remark in question.remarks):
            document.paragraph(f"Read these figures with the cautions in {appendix}.", "Caption")
        if self.total:
            self._points()
        for tally in question.closed:
            groups = question.writers.groups.get(tally.column or "", [])
            if self.largest and not question.sides and compared(groups):
                document.heading("Reasons by the answer given", 2)
                self.write_points_by_group(str(tally.column))
        if question.other_pins:
            document.heading("Further quotes", 2)
            for quote in question.other_pins:
                document.quote(quote)
        self._differences([*closed, *filter(None, [self.positions])])
        if question.campaigns:
            self._campaigns()

    def write_smaller_points(self) -> None:
        listed = sorted(self.smaller, key=lambda point: -point.comments)[:SMALLER_LISTED]
        rows = [[self.kind.capitalize(), f"{self.noun.capitalize()}s"]]
        for point in sorted(listed, key=self.smaller.index):
            count = count_and_share(point.comments, self.total) if point.comments else "0"
            rows.append([self.described(point) + " (no given code)" * point.candidate, count])
        caption = f"Shares are of the question's {plural(self.total, self.noun)}."
        if rest := len(self.smaller) - len(listed):
            caption += f" The workbook lists {rest:,} more."
        self.document.table(rows, caption)

    def write_points_by_group(self, column: str) -> None:
        every_group = self.question.writers.groups[column]
        groups = compared(every_group)
        rows = [[self.kind.capitalize(), *map(marked, groups)]]
        rows.append([f"All {self.noun}s", *(f"{group.comments:,}" for group in groups)])
        for point in self.largest[:COMPARED_POINTS]:
            counts = [count_and_share(one.points[point.key], one.comments) for one in groups]
            rows.append([self.described(point), *counts])
        header = self.findings.group_headers[column]
        caption = f"The main {self.kind}s by “{header}”, as shares of each group's {self.noun}s."
        self.document.table(rows, caption + self.figures.group_note(every_group))

    def described(self, point: Point) -> str:
        return SIDE_PREFIXES[point.stance] + shortened(point.name, SHORT_NAME)

    def _main_points(self) -> list[Point]:
        """In a small survey, in which no point is large enough, the three largest are shown."""
        points = self.question.points
        least = max(MAIN_FROM_COMMENTS, MAIN_FROM_SHARE * self.total)
        if not any(point.comments >= least for point in points):
            largest = sorted(points, key=lambda point: -point.comments)[:3]
            return [one for one in points if one.is_chosen or (one in largest and one.comments)]
        main = []
        listed: Counter[tuple[str, bool]] = Counter()
        for point in points:
            listed[point.stance, point.candidate] += 1
            has_room = listed[point.stance, point.candidate] <= MAIN_PER_SIDE
            if point.is_chosen or (point.comments >= least and has_room):
                main.append(point)
        return main

    def _positions(self, tally: Tally) -> None:
        question, who = self.question, self.findings.person_noun
        groups = [tally.everyone]
        caption = f"Each {who} counts once."
        if question.campaigns:
            groups.append(question.positions_outside_campaigns.everyone)
            caption += " “Without campaigns” leaves out everyone who sent a form letter."
        estimate = []
        if shares := question.best_estimate:
            groups = [replace(group, name=f"{group.name}, as counted") for group in groups]
            # In thousandths, so that the shares are drawn like counts.
            answers = {
                name: round(1000 * shares[one].estimate) for one, name in POSITION_NAMES.items()
            }
            estimate = [Group("Best estimate", 1000, answers)]
            caption += " The best estimate corrects the model by a sample that a person checked."
        drawn = [*estimate, *groups]
        labels = [group.name for group in drawn]
        self.figures.divided_chart(tally, drawn, labels)
        rows = self.figures.answer_rows("", drawn, labels)
        for group in estimate:
            rows[1] = [group.name, "", *(percent(group.answers[one], 1000) for one in rows[0][2:])]
        self.document.table(rows, caption)

    def _points(self) -> None:
        if not self.question.points:
            self.document.paragraph(f"No {self.kind} was found.")
        if len(self.largest) > 2:
            self._overview(self.largest[:CHARTED_POINTS])
        titles = SIDE_TITLES if self.question.sides else dict.fromkeys(SIDE_TITLES, "Themes")
        for candidate, ending in ((False, ""), (True, " outside the code frame")):
            for stance, title in titles.items():
                own = [
                    one for one in self.main if (one.stance, one.candidate) == (stance, candidate)
                ]
                if own:
                    self.document.heading(title + ending, 2)
                for point in own:
                    self._point(point, level=3)
        if self.smaller:
            note = f"Appendix A lists {plural(len(self.smaller), f'smaller {self.kind}')}."
            self.document.paragraph(note, "Caption")

    def _overview(self, points: list[Point]) -> None:
        if not self.figures.may_chart([]):
            return
        bars = [
            charts.Bar(
                label=self._chart_label(point),
                size=point.comments,
                colour=charts.PLAIN_COLOUR
                if point.stance == NONE
                else charts.SIDE_COLOURS[point.stance],
                pale=point.comments - point.without_campaigns,
            )
            for point in points
        ]
        sides = [side for side in (PRO, CON) if any(point.stance == side for point in points)]
        legend = {POSITION_NAMES[side]: charts.SIDE_COLOURS[side] for side in sides}
        caption = f"The most common {self.kind}s, in {self.noun}s. One may have several."
        if any(bar.pale for bar in bars):
            caption += " The pale part of a bar comes from form letters."
        self.document.chart(charts.plain_bars(bars, self.total, legend), caption)
        self.document.paragraph(caption, "Caption")

    def _chart_label(self, point: Point) -> str:
        """A name in a script that the font lacks gives way to the point's number."""
        name = charts.without_symbols(point.name)
        if name.strip() and charts.can_draw(name):
            return name
        numbers = ", ".join(str(one.number) for one in point.parts or [point])
        return f"{self.kind.capitalize()}{'s' if point.parts else ''} {numbers}"

    def _point(self, point: Point, level: int) -> None:
        document = self.document
        document.heading(point.name, level)
        figures = [f"{plural(point.comments, self.noun)} ({percent(point.comments, self.total)})"]
        if point.people != point.comments:
            figures[0] += f" from {plural(point.people, self.findings.person_noun)}"
        if point.without_campaigns != point.comments:
            figures.append(f"{point.without_campaigns:,} without campaigns")
        if point.number is not None:
            figures.append(f"{self.kind} {point.number}")
        line = document.paragraph(" · ".join(figures), "Figures")
        if not (point.commentary or point.quotes or point.parts):
            line.paragraph_format.keep_with_next = False
        document.prose(point.commentary)
        discussed = [part for part in point.parts if part.commentary]
        listed = [part for part in point.parts if part.comments and not part.commentary]
        for part in listed[:PARTS_PER_POINT]:
            document.bullet(f"{part.name} ({part.comments:,}; {self.kind} {part.number})")
        if rest := len(listed[PARTS_PER_POINT:]):
            document.bullet(f"{plural(rest, f'smaller {self.kind}')}, listed in the workbook")
        for quote in point.quotes:
            if not any(quote in part.quotes for part in discussed):
                document.quote(quote)
        for part in discussed:
            self._point(part, level + 1)

    def _differences(self, tallies: list[Tally]) -> None:
        said = [text for tally in tallies for text in self.figures.answer_differences(tally)]
        said += self._point_differences()
        sided = [
            (tally, column, groups)
            for tally in tallies
            for column, groups in self.figures.comparisons(tally).items()
            if tally.sides
        ]
        if not said and not sided:
            return
        self.document.heading("Differences between groups", 2)
        for text in said:
            self.document.bullet(text)
        for tally, column, groups in sided:
            if self.figures.divided_chart(tally, groups, list(map(marked, groups))):
                caption = f"By “{self.findings.group_headers[column]}”."
                if tally.kind == "positions" and self.question.best_estimate:
                    caption += " These are counts, which the sample does not correct."
                note = self.figures.group_note(tally.groups[column])
                self.document.paragraph(caption + note, "Caption")

    def _point_differences(self) -> list[str]:
        gaps = {}
        for groups in self.figures.testable(self.question.writers):
            names, bases = [one.name for one in groups], [one.comments for one in groups]
            for point in self.largest[:COMPARED_POINTS]:
                if found := difference(names, [one.points[point.key] for one in groups], bases):
                    gaps[f"“{shortened(point.name.rstrip('.'), SHORT_NAME)}”: {found[1]}"] = found[
                        0
                    ]
        return sorted(gaps, key=gaps.__getitem__, reverse=True)[:NAMED_DIFFERENCES]

    def _campaigns(self) -> None:
        campaigns = self.question.campaigns
        self.document.heading("Campaigns", 2)
        rows = [["Form letter", "Copies", "With words of their own"]]
        if self.question.sides:
            rows[0].append("Usual position")
        for one in campaigns[:LISTED_CAMPAIGNS]:
            letter = f"{one.number}. “{one.letter}”" if one.letter else str(one.number)
            row = [letter, count_and_share(one.copies, self.total), f"{one.with_additions:,}"]
            rows.append([*row, POSITION_NAMES[one.position]][: len(rows[0])])
        caption = f"A campaign is a set of {self.noun}s that share most of their wording."
        if rest := len(campaigns[LISTED_CAMPAIGNS:]):
            caption += f" The workbook lists {rest:,} more."
        self.document.table(rows, caption)
