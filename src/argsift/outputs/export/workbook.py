"""The Excel workbook: points, positions, closed questions, campaigns, respondents and notes."""

from collections.abc import Iterator
from pathlib import Path

from argsift.outputs.export.excel_sheets import Column, Row, writing_sheets
from argsift.outputs.export.findings import Findings, Point, Question
from argsift.outputs.export.method import method_remarks
from argsift.outputs.export.respondents import respondents_table
from argsift.outputs.export.tallies import Group, Tally
from argsift.stances import CON, NONE, POSITION_NAMES, PRO
from argsift.text.answer_order import SMALL_BASE

SIDES = {PRO: "For", CON: "Against", NONE: "Theme"}
ESTIMATES = {
    "estimate": "Best estimate, from a checked sample",
    "low": "Its 95% interval, low end",
    "high": "Its 95% interval, high end",
}
POINT, CAMPAIGN = Column("Point", "code", 9), Column("Campaign", "code")
SMALL, NOTE = Column("Small base", "code", 9), Column("Note", "wrapped", 110)


def write_workbook(findings: Findings, path: Path) -> list[str]:
    """Write the workbook, and return what did not fit into Excel."""
    with writing_sheets(path) as sheets:
        sheets.table("Points", _points(findings))
        sheets.table("Positions", _positions(findings))
        sheets.table("Closed questions", _closed_questions(findings))
        if findings.closed:
            sizes = [(tally.full_title, len(tally.everyone.counts)) for tally in findings.closed]
            sheets.bar_charts("Charts", "Closed questions", sizes, label=1, value=4)
        sheets.table("Closed by group", _closed_by_group(findings))
        if findings.group_headers:
            sheets.table("Points by group", _points_by_group(findings, with_campaigns=True))
            if not findings.publish and any(one.campaigns for one in findings.questions):
                rows = _points_by_group(findings, with_campaigns=False)
                sheets.table("By group, no campaigns", rows)
        sheets.table("Campaigns", _campaigns(findings))
        if not findings.publish:
            sheets.long_table("Respondents", *respondents_table(findings))
        limits = sheets.notes()
        notes = [*_notes(findings), *(("Excel's limits", limit) for limit in limits)]
        sheets.table("Notes", ({"About": about, NOTE: note} for about, note in notes))
    return limits


def _share(count: float, total: int) -> float | None:
    return count / total if total else None


def _share_column(header: str) -> Column:
    return Column(f"{header}, share", "share")


def _groups(tally: Tally) -> list[tuple[str, Group]]:
    """Return each group with its column's header."""
    return [(by.header, group) for by in tally.breakdowns.values() for group in by.groups]


def _point_rows(question: Question) -> Iterator[tuple[Point, Row]]:
    """Yield each point with the cells that name it. A broad point comes before its parts."""
    for point in (one for broad in question.points for one in (broad, *broad.parts)):
        level = "Broad" if point.parts else "Uncoded" if point.candidate else "Fine"
        row: Row = {"Question": question.title, "Side": SIDES[point.stance], "Level": level}
        yield point, {**row, POINT: point.number, "Name": point.name}


def _points(findings: Findings) -> Iterator[Row]:
    comments = f"{findings.noun.capitalize()}s"
    for question in findings.questions:
        independent = question.writers_outside_campaigns.everyone.base
        for point, row in _point_rows(question):
            row |= {
                comments: point.comments,
                "Share": _share(point.comments, question.writers.everyone.base),
                "People": point.people,
                f"{comments} without campaigns": point.without_campaigns,
                "Share without campaigns": _share(point.without_campaigns, independent),
                "Under the broad point": point.parent_name,
                "Commentary": point.commentary,
                "Quote": point.quotes[0].text if point.quotes else None,
            }
            if not findings.publish:
                row["Quoted from"] = point.quotes[0].reference if point.quotes else None
                row["Key phrases"] = point.key_phrases
            yield row


def _positions(findings: Findings) -> Iterator[Row]:
    """Each question opens with its best figures: closed answers, or a checked sample's."""

    def row(question: Question, header: str, group: Group) -> Row:
        return {
            "Question": question.title,
            "Basis": "Closed answers" if question.has_closed_sides else "Read from the text",
            "Grouped by": header,
            "Group": group.name,
            f"{findings.who.capitalize()}s": group.people,
            SMALL: "yes" if group.is_small else None,
            **group.counts,
            **{_share_column(name): _share(group.of(name), group.base) for name in group.counts},
        }

    for question in filter(lambda one: one.sides, findings.questions):
        if best := question.best_estimate:
            for end, basis in ESTIMATES.items():
                estimate: Row = dict.fromkeys(row(question, "", question.positions[0].everyone))
                for position, name in POSITION_NAMES.items():
                    estimate[_share_column(name)] = getattr(best[position], end)
                yield estimate | {"Question": question.title, "Basis": basis, "Group": "All"}
        for tally, ending in zip(question.positions, ["", ", without campaigns"], strict=False):
            yield row(question, "", tally.everyone)
            for header, group in _groups(tally):
                yield row(question, header + ending, group)


def _answer_rows(tally: Tally, group: Group) -> Iterator[Row]:
    for answer, count in group.counts.items():
        people, share = f"{tally.who.capitalize()}s", _share(count, group.base)
        yield {"Answer": answer, people: count, "Base": group.base, "Share": share}


def _closed_questions(findings: Findings) -> Iterator[Row]:
    for tally in findings.closed:
        for row in _answer_rows(tally, tally.everyone):
            yield {"Question": tally.full_title, **row}


def _closed_by_group(findings: Findings) -> Iterator[Row]:
    for tally in findings.closed:
        for header, group in _groups(tally):
            labels: Row = {"Question": tally.full_title, "Grouped by": header, "Group": group.name}
            for row in _answer_rows(tally, group):
                yield {**labels, **row, SMALL: "yes" if group.is_small else None}


def _points_by_group(findings: Findings, with_campaigns: bool) -> Iterator[Row]:
    """Each group has two columns, and each question opens with its bases."""
    blank: Row = dict.fromkeys(["Question", "Side", "Level", POINT, "Name"])
    every_group = [one for question in findings.questions for one in _groups(question.writers)]
    headers = list(findings.group_headers.values())
    for header, group in sorted(every_group, key=lambda one: headers.index(one[0])):
        name = f"{header}: {group.name}"
        blank |= {Column(name): None, _share_column(name): None}
    for question in findings.questions:
        tally = question.writers if with_campaigns else question.writers_outside_campaigns
        groups = {f"{header}: {group.name}": group for header, group in _groups(tally)}
        bases = blank | {"Question": question.title, "Name": f"All {findings.noun}s (base)"}
        for name, group in groups.items():
            bases[Column(name)] = group.base
            bases[_share_column(name)] = "small base" if group.is_small else None
        yield bases
        for point, row in _point_rows(question):
            for name, group in groups.items():
                row[Column(name)] = group.of(point.key)
                row[_share_column(name)] = _share(group.of(point.key), group.base)
            yield row


def _campaigns(findings: Findings) -> Iterator[Row]:
    for question in findings.questions:
        for one in question.campaigns:
            yield {
                "Question": question.title,
                CAMPAIGN: one.campaign,
                "Copies": one.copies,
                "With words of their own": one.with_additions,
                "Usual position": POSITION_NAMES[one.position] if question.sides else None,
                "Form letter": one.letter,
            }


def _notes(findings: Findings) -> Iterator[tuple[str, str]]:
    yield "Scope", findings.scope
    for number, question in enumerate(findings.questions, 1):
        texts = [question.headline, *(remark.text for remark in question.remarks)]
        yield f"Question {number}: {question.title}", " ".join(texts)
        if question.commentary:
            draft = f", written by {model} and unchecked" if (model := question.drafted_by) else ""
            yield f"Commentary on question {number}{draft}", question.commentary
    for remark in method_remarks(findings):
        yield "Method", remark.text
    levels = f"A broad point counts each {findings.noun} of its fine points once, so do not add the"
    levels += " two levels up. “Uncoded” marks text that matched no code of a given list."
    yield "Points", levels
    yield "Groups", f"A small base is fewer than {SMALL_BASE} {findings.who}s."
    if not findings.publish:
        ones = "Under a point, 1 means that the row makes it."
        yield "Respondents", f"Grey headers are the input's own columns. {ones}"
