"""One question's chapter of the Word report, and its tables for the appendices."""

from collections import Counter

from argsift.outputs.export import charts
from argsift.outputs.export import word_figures as figures
from argsift.outputs.export.findings import Findings, Point, Question
from argsift.outputs.export.tallies import Breakdown, Group, Tally
from argsift.outputs.export.text import shortened
from argsift.outputs.export.word_document import Table, WordDocument
from argsift.outputs.export.word_figures import count_and_share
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


def described(point: Point) -> str:
    return SIDE_PREFIXES[point.stance] + shortened(point.name, SHORT_NAME)


class Chapter:
    """`closed` are those of its closed questions that no earlier chapter shows."""

    def __init__(
        self, document: WordDocument, findings: Findings, question: Question, closed: list[Tally]
    ) -> None:
        self.document, self.question, self.closed = document, question, closed
        self.noun, self.who = findings.noun, findings.who
        self.total = question.writers.everyone.base
        self.kind = "point" if question.sides else "theme"
        # Where closed answers give the positions, the report shows those answers instead.
        self.shows_positions = question.sides and self.total and not question.has_closed_sides
        self.tallies = [*closed, question.positions[0]] if self.shows_positions else closed
        self.main = _main_points(question.points, self.total)
        self.largest = _largest_first([point for point in self.main if not point.candidate])
        self.smaller = [point for point in question.points if point not in self.main]

    def write(self, method_appendix: str) -> None:
        question, document = self.question, self.document
        if question.claim:
            document.paragraph(f"For or against: {question.claim}")
        document.paragraph(question.headline, "Finding")
        for tally in self.closed:
            if tally.full_title != question.title:
                document.paragraph(tally.full_title, "Question")
            figures.write_closed_question(document, tally)
        if self.shows_positions:
            self._positions()
        document.prose(question.commentary)
        if model := question.drafted_by:
            note = f"The language model {model} wrote this commentary. Nobody has checked it."
            document.caption(note)
        if any(remark.warning for remark in question.remarks):
            document.caption(f"Read these figures with the cautions in {method_appendix}.")
        if self.total:
            self._points()
        for tally in question.closed:
            by_answer = question.writers.breakdowns.get(tally.column or "")
            if self.largest and not question.sides and by_answer and figures.compared(by_answer):
                document.heading("Reasons by the answer given", 2)
                document.table(self.points_by_group(by_answer))
        if question.other_pins:
            document.heading("Further quotes", 2)
            for quote in question.other_pins:
                document.quote(quote)
        self._differences()
        if question.campaigns:
            self._campaigns()

    def smaller_points(self) -> Table:
        listed = _largest_first(self.smaller)[:SMALLER_LISTED]
        rows = [[self.kind.capitalize(), f"{self.noun.capitalize()}s"]]
        for point in sorted(listed, key=self.smaller.index):
            count = count_and_share(point.comments, self.total) if point.comments else "0"
            rows.append([described(point) + " (no given code)" * point.candidate, count])
        caption = f"Shares are of the question's {plural(self.total, self.noun)}."
        return Table(rows, caption + _more_in_workbook(len(self.smaller) - len(listed)))

    def points_by_group(self, breakdown: Breakdown) -> Table:
        groups, note = figures.marked_groups(breakdown, self.who)
        rows = [[self.kind.capitalize(), *(group.name for group in groups)]]
        rows.append([f"All {self.noun}s", *(f"{group.base:,}" for group in groups)])
        for point in self.largest[:COMPARED_POINTS]:
            counts = [count_and_share(group.of(point.key), group.base) for group in groups]
            rows.append([described(point), *counts])
        caption = f"The main {self.kind}s by “{breakdown.header}”, as shares of each group's"
        return Table(rows, f"{caption} {self.noun}s.{note}")

    def _positions(self) -> None:
        question, tally = self.question, self.question.positions[0]
        groups = [one.everyone for one in question.positions]
        caption = f"Each {self.who} counts once."
        if question.campaigns:
            caption += " “Without campaigns” leaves out everyone who sent a form letter."
        if best := question.best_estimate:
            shares = {name: best[position].estimate for position, name in POSITION_NAMES.items()}
            groups = [group._replace(name=f"{group.name}, as counted") for group in groups]
            groups.insert(0, Group("Best estimate", 0, 1, shares))
            caption += " The best estimate corrects the model by a sample that a person checked."
        figures.divided_chart(self.document, tally, groups)
        rows = figures.answer_rows(tally, groups)
        if best:  # It has shares, and no counts.
            rows[1][1:] = ["", *(percent(shares[name]) for name in rows[0][2:])]
        self.document.table(Table(rows, caption))

    def _points(self) -> None:
        if not self.question.points:
            self.document.paragraph(f"No {self.kind} was found.")
        if len(self.largest) > 2 and self.document.may_chart([]):
            self._overview(self.largest[:CHARTED_POINTS])
        sections: dict[str, list[Point]] = {}
        for point in sorted(self.main, key=lambda point: point.candidate):
            title = SIDE_TITLES[point.stance] if self.question.sides else "Themes"
            title += " outside the code frame" * point.candidate
            sections.setdefault(title, []).append(point)
        for title, points in sections.items():
            self.document.heading(title, 2)
            for point in points:
                self._point(point, level=3)
        if self.smaller:
            smaller = plural(len(self.smaller), f"smaller {self.kind}")
            self.document.caption(f"Appendix A lists {smaller}.")

    def _overview(self, points: list[Point]) -> None:
        colours = charts.SIDE_COLOURS | {NONE: charts.PLAIN_COLOUR}
        bars = []
        for point in points:
            label, pale = self._chart_label(point), point.comments - point.without_campaigns
            bars.append(charts.Bar(label, point.comments, colours[point.stance], pale))
        sides = {point.stance for point in points}
        legend = {POSITION_NAMES[side]: colours[side] for side in (PRO, CON) if side in sides}
        caption = f"The most common {self.kind}s, in {self.noun}s. One may have several."
        if any(bar.pale for bar in bars):
            caption += " The pale part of a bar comes from form letters."
        self.document.chart(charts.plain_bars(bars, self.total, legend), caption)
        self.document.caption(caption)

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
        line = f"{plural(point.comments, self.noun)} ({percent(point.comments, self.total)})"
        if point.people != point.comments:
            line += f" from {plural(point.people, self.who)}"
        if point.without_campaigns != point.comments:
            line += f" · {point.without_campaigns:,} without campaigns"
        if point.number is not None:
            line += f" · {self.kind} {point.number}"
        paragraph = document.paragraph(line, "Figures")
        if not (point.commentary or point.quotes or point.parts):
            paragraph.paragraph_format.keep_with_next = False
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

    def _differences(self) -> None:
        points = self.largest[:COMPARED_POINTS]
        names = {point.key: shortened(point.name.rstrip("."), SHORT_NAME) for point in points}
        gaps: dict[str, float] = {}
        for breakdown in figures.comparisons(self.question.writers):
            gaps |= figures.differences(breakdown, names)
        said = [text for tally in self.tallies for text in figures.answer_differences(tally)]
        said += sorted(gaps, key=gaps.__getitem__, reverse=True)[:NAMED_DIFFERENCES]
        sided = [tally for tally in self.tallies if tally.sides]
        charted = [(tally, by) for tally in sided for by in figures.comparisons(tally)]
        if said or charted:
            self.document.heading("Differences between groups", 2)
        for text in said:
            self.document.bullet(text)
        for tally, breakdown in charted:
            groups, note = figures.marked_groups(breakdown, self.who)
            if tally not in self.closed and self.question.best_estimate:
                note = f" These are counts, which the sample does not correct.{note}"
            if figures.divided_chart(self.document, tally, groups):
                self.document.caption(f"By “{breakdown.header}”.{note}")

    def _campaigns(self) -> None:
        campaigns = self.question.campaigns
        rows = [["Form letter", "Copies", "With words of their own", "Usual position"]]
        for one in campaigns[:LISTED_CAMPAIGNS]:
            letter = f"{one.campaign}. “{one.letter}”" if one.letter else str(one.campaign)
            copies = count_and_share(one.copies, self.total)
            rows.append([letter, copies, f"{one.with_additions:,}", POSITION_NAMES[one.position]])
        if not self.question.sides:
            rows = [row[:-1] for row in rows]
        caption = f"A campaign is a set of {self.noun}s that share most of their wording."
        caption += _more_in_workbook(len(campaigns[LISTED_CAMPAIGNS:]))
        self.document.heading("Campaigns", 2)
        self.document.table(Table(rows, caption))


def _main_points(points: list[Point], total: int) -> list[Point]:
    """In a small survey, in which no point is large enough, the three largest are shown."""
    large = []
    listed: Counter[tuple[str, bool]] = Counter()
    for point in points:
        listed[point.stance, point.candidate] += 1
        has_room = listed[point.stance, point.candidate] <= MAIN_PER_SIDE
        if has_room and point.comments >= max(MAIN_FROM_COMMENTS, MAIN_FROM_SHARE * total):
            large.append(point)
    large = large or [point for point in _largest_first(points)[:3] if point.comments]
    return [point for point in points if point in large or _is_chosen(point)]


def _is_chosen(point: Point) -> bool:
    """Say whether a person wrote about it or pinned a quote, so that it is shown however small."""
    has_pins = any(quote.pinned for quote in point.quotes)
    return has_pins or any(one.commentary for one in (point, *point.parts))


def _largest_first(points: list[Point]) -> list[Point]:
    return sorted(points, key=lambda point: -point.comments)


def _more_in_workbook(count: int) -> str:
    return f" The workbook lists {count:,} more." if count else ""
