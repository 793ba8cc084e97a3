"""The plan of a survey, which says how each column of its table is taken."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from argsift.settings import Settings
from argsift.stances import Position

MAX_TOPIC_CHARACTERS = 300

Sides = Literal["auto", "yes", "no"]
Role = Literal[
    "closed",
    "sides",
    "open",
    "explanation",
    "text",
    "topic",
    "group",
    "id",
    "author",
    "kept",
    "name",
    "personal",
    "omitted",
    "empty",
]
ROLE_NAMES: dict[Role, str] = {
    "closed": "closed question",
    "sides": "question with sides",
    "open": "open question",
    "explanation": "explanation",
    "text": "comments on the topic",
    "topic": "each row's topic",
    "group": "group",
    "id": "id",
    "author": "author's id",
    "kept": "kept for the workbook",
    "name": "names, left out",
    "personal": "personal data, left out",
    "omitted": "left out",
    "empty": "empty",
}
TEXT_ROLES: tuple[Role, ...] = ("sides", "open", "explanation", "text")
NOT_COPIED: tuple[Role, ...] = ("author", "name", "personal", "omitted")
NOT_NEEDED: tuple[Role, ...] = ("kept", "name", "personal", "omitted", "empty")
ONE_TO_A_TABLE: tuple[Role, ...] = ("id", "author", "topic")


class PlannedColumn(Settings):
    """One column. Keys that its role has no use for are ignored."""

    column: str  # its header
    role: Role
    wording: str | None = None  # the question, as reports show it and the models hear it
    explains: str | None = None  # the header of the column that an explanation is about
    topic: str | None = Field(default=None, max_length=MAX_TOPIC_CHARACTERS)  # in the tables
    code_frame: str | list[str] | None = None  # a file, or the codes themselves
    group: bool = False  # whether results are also compared by this closed question
    answers: list[str] = []  # in the order shown
    positions: dict[str, Position] = {}  # by answer, if the closed question has sides
    separator: str | None = None  # between the ticked boxes in a cell
    ranked: bool = False  # the cell lists the answers in order, and the first is counted
    write_ins: bool = False  # answers that are not listed are counted together
    part_of: str | None = None  # the grid or tick-box question that this is one column of
    box: str | None = None  # the answer that a filled cell stands for
    reason: str = ""  # why argsift chose this role, if it did

    @field_validator("wording", "explains", "topic", "code_frame", "separator", "part_of", "box")
    @classmethod
    def _blank_is_absent(cls, value: Any) -> Any:
        return value or None

    @property
    def is_text(self) -> bool:
        return self.role in TEXT_ROLES

    @property
    def is_box(self) -> bool:
        """A text column can be a box too, as "Other (please specify)" is."""
        return bool(self.box and self.part_of) and self.role not in NOT_COPIED

    @property
    def question(self) -> str:
        """The question in words."""
        if self.is_box and not self.is_text:
            return str(self.part_of)
        return self.wording or self.column

    def replace(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


class Plan(Settings):
    """How a survey is read. docs/surveys.md describes each key."""

    format: int = Field(default=1, ge=1, le=1)
    topic: str | None = Field(default=None, max_length=MAX_TOPIC_CHARACTERS)  # of all the text
    sides: Sides = "auto"  # of `topic`, or of the topics in a column
    sheet: str | None = None
    first_groups: list[str] = []  # headers; other groups follow in the order of the columns
    columns: list[PlannedColumn] = []

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        by_header = self.by_header()
        for header, count in Counter(one.column for one in self.columns).items():
            if count > 1:
                raise ValueError(f"the column {header!r} is listed {count} times")
        if self.topic is not None and not any(map(str.isalnum, self.topic)):
            raise ValueError("the topic has no words")
        if self.topic is not None and self.with_role("topic"):
            raise ValueError("give either a topic or a column of topics, not both")
        for one in self.with_role("explanation"):
            explained = by_header.get(one.explains or "")
            if explained is None or explained.role not in ("closed", "sides", "open"):
                raise ValueError(
                    f"{one.column!r} is an explanation, so `explains` must be the header of a "
                    "column whose role is closed, sides or open"
                )
        wordings = Counter(one.question for one in self.with_role("closed") if not one.is_box)
        for wording, count in wordings.items():
            if count > 1:
                raise ValueError(f"{count} closed questions have the wording {wording!r}")
        return self

    def by_header(self) -> dict[str, PlannedColumn]:
        return {one.column: one for one in self.columns}

    def with_role(self, *roles: Role) -> list[PlannedColumn]:
        return [one for one in self.columns if one.role in roles]

    @property
    def has_topic(self) -> bool:
        """Whether the topic is given, once or in a column. Otherwise the headers are questions."""
        return self.topic is not None or bool(self.with_role("topic"))

    def explained_by(self, column: PlannedColumn) -> PlannedColumn | None:
        if column.role != "explanation":
            return None
        return next(one for one in self.columns if one.column == column.explains)

    def topic_of(self, column: PlannedColumn) -> str:
        """Return what the tables call a text column's question. Rewording does not change it."""
        if given := self.topic or column.topic:
            return given
        explained = self.explained_by(column)
        if explained is None:
            return _shortened(column.column)
        if explained.is_text:
            return self.topic_of(explained)
        return _shortened(str(explained.part_of) if explained.is_box else explained.column)

    def closed_questions(self) -> dict[str, list[PlannedColumn]]:
        """Return the columns of each closed question: one, or one for each tick box."""
        questions: dict[str, list[PlannedColumn]] = {}
        for one in self.with_role("closed"):
            questions.setdefault(one.question, []).append(one)
        for one in self.with_role(*TEXT_ROLES):
            if one.is_box and one.part_of in questions:
                questions[one.part_of].append(one)
        return questions

    def groups(self) -> dict[str, list[PlannedColumn]]:
        """Return the columns of each thing that results are compared by."""
        closed, by_header = self.closed_questions(), self.by_header()
        first = [by_header[header] for header in self.first_groups if header in by_header]
        return {
            one.question: closed.get(one.question, [one])
            for one in [*first, *self.columns]
            if one.role == "group" or (one.group and one.role in ("closed", *ONE_TO_A_TABLE))
        }

    def with_columns(self, changed: Iterable[PlannedColumn]) -> Self:
        """Return the plan with these columns in place of their namesakes, or at the end."""
        columns = self.by_header() | {one.column: one for one in changed}
        return self.model_copy(update={"columns": list(columns.values())})


def _shortened(header: str) -> str:
    """Keep both ends of a long header, since the questions of one section may start alike."""
    if len(header) <= MAX_TOPIC_CHARACTERS:
        return header
    half = MAX_TOPIC_CHARACTERS // 2 - 2
    return f"{header[:half]} … {header[-half:]}"
