"""The Word report: a title page, a summary, a chapter per question, and the appendices."""

import math
from datetime import date
from itertools import groupby

from argsift.outputs.export import word_figures as figures
from argsift.outputs.export.findings import Findings
from argsift.outputs.export.method import method_remarks
from argsift.outputs.export.tallies import Tally
from argsift.outputs.export.text import one_line, paragraphs_in, shortened
from argsift.outputs.export.word_chapter import Chapter, described
from argsift.outputs.export.word_document import MAX_CHARTS, Table, WordDocument
from argsift.outputs.remarks import Remark, plural
from argsift.stances import NONE, STANCES

# About what one page holds below its heading. A paragraph's spacing takes half a line.
SUMMARY_LINES, LINE_CHARACTERS = 52, 90
SUMMARY_TITLE, SUMMARY_ANSWERS, SUMMARY_POINTS = 180, 5, 5
GROUP_TABLES = 40
Paragraphs = list[tuple[str, str]]  # the text and the style of each
Tables = list[tuple[str, Table]]  # each under its question


def write_report(findings: Findings, document: WordDocument) -> None:
    chapters, unexplained = [], list(findings.closed)
    for question in findings.questions:
        closed = [tally for tally in question.closed if tally in unexplained]
        unexplained = [tally for tally in unexplained if tally not in closed]
        chapters.append(Chapter(document, findings, question, closed))
    people = [tally for tally in unexplained if tally.describes_people]
    opinions = [tally for tally in unexplained if not tally.describes_people]
    smaller = [(one.question.title, one.smaller_points()) for one in chapters if one.smaller]
    by_group = _group_tables(chapters, opinions)
    method_appendix = f"Appendix {'ABC'[bool(smaller) + bool(by_group)]}"

    writing, today = findings.writing, date.today()
    is_one = len(chapters) == 1 and len(findings.closed) <= 1
    title = one_line(writing.title)
    title = title or (findings.questions[0].title if is_one else "Analysis of responses")
    document.title(title, one_line(writing.author), writing.date or f"{today.day} {today:%B %Y}")
    document.end_page()
    document.chapter("Summary")
    for text, style in _summary(findings, chapters, opinions, method_appendix):
        document.paragraph(text, style)
    document.end_page()

    if findings.introduction:
        document.chapter("Introduction")
        document.prose(findings.introduction)
    _write_closed_questions(document, "Who responded", people)
    _write_closed_questions(document, "Closed questions", opinions)
    for chapter in chapters:
        document.chapter("Findings" if chapter.question.title == title else chapter.question.title)
        chapter.write(method_appendix)
    document.end_page()

    names_questions = len(chapters) + len(unexplained) > 1
    _write_tables(document, "Appendix A: Smaller points", smaller, names_questions)
    heading = f"Appendix {'AB'[bool(smaller)]}: Results by group"
    _write_tables(document, heading, by_group[:GROUP_TABLES], names_questions)
    if rest := len(by_group[GROUP_TABLES:]):
        document.caption(f"The workbook has {plural(rest, 'more comparison')}.")
    document.chapter(f"{method_appendix}: Method and checks")
    _write_remarks(document, method_remarks(findings))
    if document.charts_wanted > MAX_CHARTS:
        document.paragraph(f"Only the first {MAX_CHARTS} charts were drawn.")
    for question in findings.questions:
        document.heading(question.title, 3)
        _write_remarks(document, question.remarks)


def _summary(
    findings: Findings, chapters: list[Chapter], closed: list[Tally], method_appendix: str
) -> Paragraphs:
    """Give fewer points of each question, and then fewer questions, until it fits a page."""
    opening = [(text, "Normal") for text in [*paragraphs_in(findings.summary), findings.scope]]
    closing = [(f"{_caveat(findings)} See {method_appendix}.", "Warning")]
    room = SUMMARY_LINES - _lines(opening + closing)
    sided = [_closed_summary(tally) for tally in closed if tally.sides]
    unsided = [_closed_summary(tally) for tally in closed if not tally.sides]
    for points in range(SUMMARY_POINTS, -1, -1):
        entries = [*(_question_summary(chapter, points) for chapter in chapters), *sided]
        # Two points a side come before the closed questions that take no side.
        if sum(map(_lines, entries + unsided if points > 2 else entries)) <= room:
            break
    entries += unsided
    listed: Paragraphs = []
    for place, entry in enumerate(entries):
        if place and _lines(listed + entry) > room:
            rest = plural(len(entries) - place, "further question")
            listed.append((f"The chapters that follow cover {rest}.", "Normal"))
            break
        listed += entry
    return [*opening, *listed, *closing]


def _question_summary(chapter: Chapter, count: int) -> Paragraphs:
    question = chapter.question
    title = (shortened(question.title, SUMMARY_TITLE), "Question")
    if question.closed and not question.has_closed_sides:
        said = _closed_summary(question.closed[0])
        if question.closed[0].full_title != question.title:
            said.append(title)
    else:
        claim = f"For or against: {question.claim}\n" if question.claim else ""
        said = [title, (claim + question.headline, "Normal")]
    for stance in STANCES:
        own = [point for point in chapter.largest if point.stance == stance]
        for point in own[: count + 1 if count and stance == NONE else count]:
            size = plural(point.comments, chapter.noun)
            if point.without_campaigns < point.comments:
                size += f"; {point.without_campaigns:,} without form letters"
            said.append((f"{described(point)} ({size})", "List Bullet"))
    return said


def _closed_summary(tally: Tally) -> Paragraphs:
    everyone = tally.everyone
    answers = [answer for answer, count in everyone.counts.items() if count]
    if tally.kind != "scale":
        answers = sorted(answers, key=everyone.of, reverse=True)[:SUMMARY_ANSWERS]
    shares = ", ".join(f"{everyone.percent(one)} “{shortened(one, 60)}”" for one in answers)
    text = f"Of {plural(everyone.base, tally.who)}: {shares}."
    return [(shortened(tally.full_title, SUMMARY_TITLE), "Question"), (text, "Normal")]


def _caveat(findings: Findings) -> str:
    said = [one.text for one in findings.remarks if one.kind in ("respondents", "no text")]
    if findings.questions:
        said.append("Computer models read the written answers, and they make mistakes.")
        if any(question.best_estimate for question in findings.questions):
            said.append("Only the shares that are called estimates have been checked.")
        else:
            said.append("Their figures are unchecked.")
    return " ".join(said)


def _lines(paragraphs: Paragraphs) -> float:
    lines = [line for text, _ in paragraphs for line in text.splitlines()]
    return sum(math.ceil(len(line) / LINE_CHARACTERS) for line in lines) + len(paragraphs) / 2


def _write_closed_questions(document: WordDocument, heading: str, tallies: list[Tally]) -> None:
    if tallies:
        document.chapter(heading)
    for grid, listed in groupby(tallies, key=lambda tally: tally.grid):
        parts = list(listed)
        is_grid = grid and all(tally.kind != "boxes" for tally in parts)
        if is_grid:
            document.heading(grid, 2)
            groups = [tally.everyone._replace(name=tally.title) for tally in parts]
            figures.divided_chart(document, parts[0], groups)
            caption = "Shares are of those who answered each part."
            document.table(Table(figures.answer_rows(parts[0], groups), caption, may_turn=True))
        for tally in parts:
            if not is_grid:
                document.heading(tally.full_title, 2)
                figures.write_closed_question(document, tally)
            for text in figures.answer_differences(tally):
                document.bullet(f"{tally.title}, {text}" if is_grid else text)


def _group_tables(chapters: list[Chapter], closed: list[Tally]) -> Tables:
    def of_answers(title: str, tally: Tally) -> Tables:
        return [(title, figures.answers_by_group(tally, by)) for by in figures.comparisons(tally)]

    tables: Tables = []
    for chapter in chapters:
        title, writers = chapter.question.title, chapter.question.writers
        for tally in chapter.tallies:
            tables += of_answers(title, tally)
        if chapter.largest:
            tables += [(title, chapter.points_by_group(by)) for by in figures.comparisons(writers)]
    for tally in closed:
        tables += of_answers(tally.grid or tally.title, tally)
    return tables


def _write_tables(document: WordDocument, heading: str, tables: Tables, titled: bool) -> None:
    if tables:
        document.chapter(heading)
    for title, own in groupby(tables, key=lambda one: one[0]):
        if titled:
            document.heading(title, 3)
        for _, table in own:
            document.table(table)


def _write_remarks(document: WordDocument, remarks: list[Remark]) -> None:
    for remark in remarks:
        document.paragraph(remark.text, "Warning" if remark.warning else "List Bullet")
