"""The Word report: a title page, a summary, a chapter per question, and the appendices."""

import math
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import groupby
from pathlib import Path

from argsift.outputs.export.findings import Findings
from argsift.outputs.export.method import method_remarks
from argsift.outputs.export.tallies import Tally
from argsift.outputs.export.text import one_line, shortened
from argsift.outputs.export.word_chapter import SIDE_PREFIXES, Chapter
from argsift.outputs.export.word_document import WordDocument
from argsift.outputs.export.word_figures import MAX_CHARTS, Figures
from argsift.outputs.remarks import Remark, percent, plural
from argsift.stances import NONE

# About what one page holds below its heading. A paragraph's spacing takes half a line.
SUMMARY_LINES, LINE_CHARACTERS = 52, 90
SUMMARY_TITLE, SUMMARY_ANSWERS, SUMMARY_POINTS = 180, 5, 5
GROUP_TABLES = 40
Paragraphs = list[tuple[str, str]]  # the text and the style of each


def write_report(findings: Findings, document: WordDocument, path: Path) -> None:
    writing, questions = findings.writing, findings.questions
    is_one = len(questions) == 1 and len(findings.closed) <= 1
    title = one_line(writing.title) or (questions[0].title if is_one else "Analysis of responses")
    today = date.today()
    document.title(title, one_line(writing.author), writing.date or f"{today.day} {today:%B %Y}")
    document.contents()
    _Report(Figures(document, findings)).write(title)
    document.save(path)


class _Report:
    def __init__(self, figures: Figures) -> None:
        self.figures, self.document, self.findings = figures, figures.document, figures.findings
        self.chapters = [Chapter(figures, question) for question in self.findings.questions]
        explained = [tally for one in self.findings.questions for tally in one.closed]
        self.unexplained = [
            tally for tally in self.findings.closed if not any(tally is one for one in explained)
        ]
        self.group_tables = self._group_tables()
        self.has_smaller = any(chapter.smaller for chapter in self.chapters)
        self.method = f"Appendix {'ABC'[self.has_smaller + bool(self.group_tables)]}"

    def write(self, title: str) -> None:
        document, writing = self.document, self.findings.writing
        document.chapter("Summary", new_page=True)
        self._summary()
        people = [tally for tally in self.unexplained if tally.describes_people]
        others = [tally for tally in self.unexplained if not tally.describes_people]
        parts: list[tuple[str, Callable[[], None]]] = []
        if writing.introduction:
            parts.append(("Introduction", partial(document.prose, writing.introduction)))
        if people:
            parts.append(("Who responded", partial(self._closed_questions, people)))
        if others:
            parts.append(("Closed questions", partial(self._closed_questions, others)))
        shown: set[int] = set()
        for chapter in self.chapters:
            closed = [tally for tally in chapter.question.closed if id(tally) not in shown]
            shown.update(map(id, closed))
            heading = "Findings" if chapter.question.title == title else chapter.question.title
            parts.append((heading, partial(chapter.write, closed, self.method)))
        for place, (heading, write) in enumerate(parts):
            document.chapter(heading, new_page=place == 0)
            write()
        self._appendices()

    def _summary(self) -> None:
        """Give fewer points of each question, and then fewer questions, until it fits a page."""
        findings = self.findings
        opening = [
            (part, "Normal") for part in findings.writing.summary.split("\n\n") if part.strip()
        ]
        opening.append((findings.scope, "Normal"))
        closing = [(self._caveat(), "Warning")]
        room = SUMMARY_LINES - _lines(opening + closing)
        closed = [one for one in self.unexplained if not one.describes_people]
        closed.sort(key=lambda tally: not tally.sides)
        for points in range(SUMMARY_POINTS, -1, -1):
            entries = [self._question_summary(chapter, points) for chapter in self.chapters]
            entries += map(self._closed_summary, closed)
            wanted = len(self.chapters) + sum(bool(tally.sides) for tally in closed)
            # Two points a side come before the closed questions that take no side.
            if sum(map(_lines, entries if points > 2 else entries[:wanted])) <= room:
                break
        listed: Paragraphs = []
        for place, entry in enumerate(entries):
            if place and _lines(listed + entry) > room:
                rest = plural(len(entries) - place, "further question")
                listed.append((f"The chapters that follow cover {rest}.", "Normal"))
                break
            listed += entry
        for text, style in [*opening, *listed, *closing]:
            if style == "List Bullet":
                self.document.bullet(text)
            else:
                self.document.paragraph(text, style)

    def _question_summary(self, chapter: Chapter, count: int) -> Paragraphs:
        question, noun = chapter.question, self.findings.noun
        said = [(shortened(question.title, SUMMARY_TITLE), "Question")]
        claim = f"For or against: {question.claim}\n" if question.claim else ""
        if question.closed and not question.has_closed_sides:
            said = self._closed_summary(question.closed[0]) + said * (
                question.closed[0].full_title != question.title
            )
        else:
            said.append((claim + question.headline, "Normal"))
        for stance in SIDE_PREFIXES:
            own = [point for point in chapter.largest if point.stance == stance]
            for point in own[: count + 1 if count and stance == NONE else count]:
                figures = plural(point.comments, noun)
                if point.without_campaigns < point.comments:
                    figures += f"; {point.without_campaigns:,} without form letters"
                said.append((f"{chapter.described(point)} ({figures})", "List Bullet"))
        return said

    def _closed_summary(self, tally: Tally) -> Paragraphs:
        everyone = tally.everyone
        given = {answer: count for answer, count in everyone.answers.items() if count}
        largest = sorted(given, key=given.__getitem__, reverse=True)[:SUMMARY_ANSWERS]
        shares = ", ".join(
            f"{percent(given[answer], everyone.people)} “{shortened(answer, 60)}”"
            for answer in (given if tally.kind == "scale" else largest)
        )
        text = f"Of {plural(everyone.people, self.findings.person_noun)}: {shares}."
        return [(shortened(tally.full_title, SUMMARY_TITLE), "Question"), (text, "Normal")]

    def _caveat(self) -> str:
        findings = self.findings
        said = [one.text for one in findings.remarks if one.kind in ("respondents", "no text")]
        checked = sum(bool(question.best_estimate) for question in findings.questions)
        if findings.questions:
            said.append("Computer models read the written answers, and they make mistakes.")
            if checked:
                said.append("Only the shares that are called estimates have been checked.")
            else:
                said.append("Their figures are unchecked.")
        return " ".join([*said, f"See {self.method}."])

    def _closed_questions(self, tallies: list[Tally]) -> None:
        for grid, listed in groupby(tallies, key=lambda tally: tally.grid):
            rows = list(listed)
            if grid and all(tally.kind != "boxes" for tally in rows):
                self.document.heading(grid, 2)
                groups, labels = [one.everyone for one in rows], [one.title for one in rows]
                self.figures.divided_chart(rows[0], groups, labels)
                table = self.figures.answer_rows("", groups, labels)
                self.document.table(
                    table, "Shares are of those who answered each part.", may_turn=True
                )
                for tally in rows:
                    for text in self.figures.answer_differences(tally):
                        self.document.bullet(f"{tally.title}, {text}")
                continue
            for tally in rows:
                self.document.heading(tally.full_title, 2)
                self.figures.closed_question(tally)
                for text in (
                    [] if tally.describes_people else self.figures.answer_differences(tally)
                ):
                    self.document.bullet(text)

    def _group_tables(self) -> list[tuple[str, Callable[[], None]]]:
        """Return each table that compares groups, under its question, as a call that writes it."""
        tables: list[tuple[str, Callable[[], None]]] = []
        listed: set[int] = set()

        def add(title: str, tally: Tally, write: Callable[[str], None]) -> None:
            columns = self.figures.comparisons(tally)
            tables.extend((title, partial(write, column)) for column in columns)

        def add_answers(title: str, tally: Tally) -> None:
            if id(tally) not in listed and not tally.describes_people:
                listed.add(id(tally))
                add(title, tally, partial(self.figures.by_group, tally))

        for chapter in self.chapters:
            question = chapter.question
            for tally in [*question.closed, *filter(None, [chapter.positions])]:
                add_answers(question.title, tally)
            if chapter.largest:
                add(question.title, question.writers, chapter.write_points_by_group)
        for tally in self.unexplained:
            add_answers(tally.grid or tally.title, tally)
        return tables

    def _appendices(self) -> None:
        document = self.document
        if self.has_smaller:
            document.chapter("Appendix A: Smaller points", new_page=True)
            for chapter in self.chapters:
                if chapter.smaller:
                    self._question_heading(chapter.question.title)
                    chapter.write_smaller_points()
        if self.group_tables:
            letter = "AB"[self.has_smaller]
            document.chapter(f"Appendix {letter}: Results by group", new_page=letter == "A")
            for title, tables in groupby(self.group_tables[:GROUP_TABLES], key=lambda one: one[0]):
                self._question_heading(title)
                for _, write in tables:
                    write()
            if rest := len(self.group_tables[GROUP_TABLES:]):
                document.paragraph(
                    f"The workbook has {plural(rest, 'more comparison')}.", "Caption"
                )
        is_first = not (self.has_smaller or self.group_tables)
        document.chapter(f"{self.method}: Method and checks", new_page=is_first)
        self._remarks(method_remarks(self.findings))
        if self.figures.charts_wanted > MAX_CHARTS:
            document.paragraph(f"Only the first {MAX_CHARTS} charts were drawn.")
        for question in self.findings.questions:
            document.heading(question.title, 3)
            self._remarks(question.remarks)

    def _question_heading(self, title: str) -> None:
        if len(self.chapters) + len(self.unexplained) > 1:
            self.document.heading(title, 3)

    def _remarks(self, remarks: list[Remark]) -> None:
        for remark in remarks:
            if remark.warning:
                self.document.paragraph(remark.text, "Warning")
            else:
                self.document.bullet(remark.text)


def _lines(paragraphs: Paragraphs) -> float:
    lines = [line for text, _ in paragraphs for line in text.splitlines()]
    return sum(math.ceil(len(line) / LINE_CHARACTERS) for line in lines) + len(paragraphs) / 2
