"""Reading a table's rows as its plan says: their texts, closed answers, groups and names."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from argsift.documents.not_language import without_encoded_data
from argsift.documents.sheets import Sheet
from argsift.documents.web_pages import cell_text, has_tags
from argsift.errors import InputError
from argsift.surveys.closed import Ticks, as_group, has_boxes, ticks_by_row
from argsift.surveys.given_positions import positions_of
from argsift.surveys.personal import Person
from argsift.surveys.placeholders import (
    BLANK,
    CLOSED_ONLY,
    MERGED,
    NO_ANSWER,
    NOT_LANGUAGE,
    is_anonymous,
    reason_to_skip,
)
from argsift.surveys.plan import Plan, PlannedColumn, Role

NO_GROUP = "(blank)"
SKIPPED_COLUMNS = {"source": "str", "row": "Int64", "reason": "str"}

Skipped = tuple[str, int | None, str]  # the source, the row and the reason


class Text(NamedTuple):
    """One cell of a table, or one document."""

    source: str
    row: int | None
    text: str
    id: str | None = None
    topic: str | None = None
    groups: tuple[str, ...] = ()
    header: str | None = None
    closed_answer: str | None = None  # the position of the closed answer that it explains
    explicit_breaks: bool = False  # whether its line ends were typed, and are not mere wrapping
    author: str | None = None


class Respondent(NamedTuple):
    """One row that answers anything, in a table with closed questions."""

    source: str
    row: int
    id: str | None
    author: str | None
    topic: str | None
    groups: tuple[str, ...]


class ClosedAnswer(NamedTuple):
    source: str
    row: int
    question: str
    answer: str
    position: str | None


@dataclass
class Responses:
    """What was read, and an account of the rest."""

    texts: list[Text] = field(default_factory=list)
    respondents: list[Respondent] = field(default_factory=list)
    closed_answers: list[ClosedAnswer] = field(default_factory=list)
    blanks: Counter[str] = field(default_factory=Counter)  # by topic, in lower case
    people: dict[tuple[str, int], Person] = field(default_factory=dict)  # by source and row
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def skipped_table(self) -> pd.DataFrame:
        return pd.DataFrame(self.skipped, columns=list(SKIPPED_COLUMNS)).astype(SKIPPED_COLUMNS)

    def no_text(self) -> InputError:
        causes = "; ".join(dict.fromkeys(reason for _, _, reason in self.skipped[:3]))
        return InputError(f"There is no text to read: {causes or 'no files'}")


class TableRows:
    """A table whose headers are spelt as in its plan."""

    def __init__(self, sheet: Sheet, plan: Plan) -> None:
        self._sheet, self._plan = sheet, plan
        self._rows: list[int] = sheet.cells.index.tolist()
        self._ids, self._authors = self._identifiers("id"), self._identifiers("author")
        self._topics = self._cells("topic")
        self._closed = plan.closed_questions()
        self._ticks = {
            question: ticks_by_row(columns, sheet.cells)
            for question, columns in self._closed.items()
        }
        groups = [self._group(columns) for columns in plan.groups().values()]
        self._groups = list(zip(*groups, strict=True)) or [()] * len(self._rows)

    def add_to(self, responses: Responses) -> None:
        columns = [one for one in self._present() if one.is_text]
        answered = self._add_closed_answers(responses)
        for column in columns:
            answered.update(self._add_texts(responses, column, several=len(columns) > 1))
        if self._closed:
            responses.respondents += map(self._respondent, sorted(answered))
        self._count_blanks(responses, columns, answered)
        self._add_people(responses)

    def _add_texts(self, responses: Responses, column: PlannedColumn, several: bool) -> list[int]:
        """Add a column's comments, and return the places of their rows."""
        sheet, header = self._sheet, column.column
        cells = sheet.column(header).tolist()
        texts = list(map(cell_text, cells))
        if texts != cells:
            note = f"{sheet.name}: HTML under {header!r} was read as a browser shows it."
            responses.notes.append(note)
        ticks, positions = self._explained(column)
        own_topic, added = self._plan.topic_of(column), []
        for place, (row, cell, text) in enumerate(zip(self._rows, cells, texts, strict=True)):
            reason = MERGED if (row, header) in sheet.merged else reason_to_skip(text)
            has_tags_read = text != cell and has_tags(cell)
            if (words := without_encoded_data(text)) != text and words.strip():
                responses.notes.append(f"{sheet.name}, row {row}: a part is {NOT_LANGUAGE}.")
            text, reason = words, reason or (None if words.strip() else NOT_LANGUAGE)
            if reason in (BLANK, NO_ANSWER) and ticks[place]:
                reason = CLOSED_ONLY
            topic = self._topics[place]
            if reason:
                where = f" under {header!r}" if several else ""
                responses.skipped.append((sheet.name, row, reason + where))
            elif topic == "":
                responses.skipped.append((sheet.name, row, "blank topic"))
            else:
                added.append(place)
                responses.texts.append(
                    Text(
                        sheet.name,
                        row,
                        text,
                        id=self._ids[place],
                        topic=topic or own_topic,
                        groups=self._groups[place],
                        header=header,
                        closed_answer=positions.get(ticks[place][0]) if ticks[place] else None,
                        explicit_breaks=has_tags_read,
                        author=self._authors[place],
                    )
                )
        return added

    def _explained(self, column: PlannedColumn) -> tuple[list[Ticks], dict[str, str]]:
        """Return each row's closed answer that a text explains, and the answers' positions."""
        explained = self._plan.explained_by(column)
        if explained is None or explained.is_text:
            return [()] * len(self._rows), {}
        return self._ticks[explained.question], self._positions(explained.question)

    def _positions(self, question: str) -> dict[str, str]:
        """The plan may spell an answer otherwise than the table does."""
        listed = self._closed[question][0].positions
        given = {answer for ticks in set(self._ticks[question]) for answer in ticks}
        return positions_of(given, listed) if listed else {}

    def _add_closed_answers(self, responses: Responses) -> set[int]:
        answered = set()
        for question, by_row in self._ticks.items():
            positions = self._positions(question)
            for place, ticks in enumerate(by_row):
                if ticks and self._topics[place] != "":
                    answered.add(place)
                    responses.closed_answers += [
                        ClosedAnswer(
                            self._sheet.name, self._rows[place], question, one, positions.get(one)
                        )
                        for one in ticks
                    ]
        return answered

    def _respondent(self, place: int) -> Respondent:
        return Respondent(
            self._sheet.name,
            self._rows[place],
            self._ids[place],
            self._authors[place],
            self._topics[place],
            self._groups[place],
        )

    def _count_blanks(
        self, responses: Responses, columns: list[PlannedColumn], answered: set[int]
    ) -> None:
        """A row that is empty throughout is no respondent who left a question blank."""
        by_topic: dict[str, list[list[str]]] = {}
        for column in columns:
            topic = "" if self._plan.has_topic else self._plan.topic_of(column)
            by_topic.setdefault(topic, []).append(self._sheet.cells[column.column].tolist())
        for topic, cells in by_topic.items():
            for place, row in enumerate(zip(*cells, strict=True)):
                if all(reason_to_skip(cell) in (BLANK, NO_ANSWER) for cell in row) and (
                    place in answered or self._ids[place] or any(map(str.strip, row))
                ):
                    own = self._topics[place] or self._plan.topic or topic
                    responses.blanks[own.casefold()] += 1

    def _add_people(self, responses: Responses) -> None:
        names, details = (
            self._sheet.cells[[one.column for one in self._present() if one.role == role]]
            for role in ("name", "personal")
        )
        if names.shape[1] or details.shape[1]:
            for row, *cells in zip(
                self._rows, names.to_numpy().tolist(), details.to_numpy().tolist(), strict=True
            ):
                responses.people[self._sheet.name, row] = Person(*map(tuple, cells))

    def _group(self, columns: list[PlannedColumn]) -> list[str]:
        boxes = has_boxes(columns)
        by_row = ticks_by_row(columns, self._sheet.cells)
        return [as_group(ticks, boxes) or NO_GROUP for ticks in by_row]

    def _present(self) -> list[PlannedColumn]:
        return [one for one in self._plan.columns if one.column in self._sheet.cells]

    def _cells(self, role: Role) -> list[str | None]:
        header = next((one.column for one in self._present() if one.role == role), None)
        if header is None:
            return [None] * len(self._rows)
        return [cell.strip() for cell in self._sheet.column(header).tolist()]

    def _identifiers(self, role: Role) -> list[str | None]:
        """Rows whose id is "anonymous" are not one person."""
        return [None if not cell or is_anonymous(cell) else cell for cell in self._cells(role)]
