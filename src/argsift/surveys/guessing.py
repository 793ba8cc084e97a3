"""Guessing each column's role from its header and its cells."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from argsift.documents.header import PROMPT
from argsift.documents.sheets import Sheet
from argsift.surveys import header_names, wording
from argsift.surveys.choices import choices_in, tally
from argsift.surveys.columns import is_named_like_text, is_prose
from argsift.surveys.placeholders import bare_answer, is_anonymous, reason_to_skip
from argsift.surveys.plan import PlannedColumn, Role
from argsift.surveys.split_questions import with_parts
from argsift.text.answer_order import is_scale
from argsift.text.spelling import spelling_key

ANSWERS_SAMPLED = 200
MOST_GROUPS = 4  # each one lengthens the report
MOST_ANSWERS_OF_A_GROUP = 30
MOSTLY = 0.6
WORDS_OF_A_CONTACT = 12
WORDS_OF_A_STAMP, FEWEST_STAMPED_ROWS = 5, 4

CONTACT = re.compile(
    r"[^\s@]+@[^\s@]+\.\w+|(?:\d{1,3}\.){3}[\d*]{1,3}|(?:[\da-f]{0,4}:){4,7}[\da-f]{0,4}"
    r"|(?:\+|\(?0)\d[\d ()-]{7,16}|\(?\d{3}\)?[ .-]\d{3}[.-]\d{4}|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}",
    re.IGNORECASE,
)
WITH_E_MAIL = re.compile(r"(?:\S+\s+){0,12}\S+@\S+\.\w+\S*(?:\s+\S+){0,6}")
DATE_OR_LINK = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ T].{0,30})?|https?://\S+")
LABELLED = re.compile(r"(.+\?) - [^?]{1,60}")
PERSONS_NAME = re.compile(r"(?:[A-ZÀ-Þ][\w'’-]*\.? ){1,3}[A-ZÀ-Þ][\w'’-]+")


class Column:
    """A column's cells, looked at only as far as a guess needs."""

    def __init__(self, sheet: Sheet, header: str) -> None:
        self.header, self._cells = header, sheet.cells[header]

    @cached_property
    def answers(self) -> Counter[str]:
        return tally(self._cells.tolist())

    @cached_property
    def sample(self) -> list[str]:
        """The first answers that are no placeholders."""
        answers = (cell.strip() for cell in self._cells.tolist() if not reason_to_skip(cell))
        return list(islice(answers, ANSWERS_SAMPLED))

    def is_mostly(self, pattern: re.Pattern[str]) -> bool:
        matching = sum(len(cell) < 200 and bool(pattern.fullmatch(cell)) for cell in self.sample)
        return matching > MOSTLY * len(self.sample)

    def is_plainly_typed(self) -> bool:
        """Say so from the sample alone, which spares counting thousands of different texts."""
        parts = [part.strip() for cell in self.sample for part in re.split(r"[;|\n,]", cell)]
        is_varied = len(self.sample) == ANSWERS_SAMPLED and len(set(parts)) > MOSTLY * len(parts)
        return is_varied and is_prose(self.sample)

    def planned(self, role: Role, reason: str = "", **keys: object) -> PlannedColumn:
        return PlannedColumn.model_validate(
            {"column": self.header, "role": role, "reason": reason, **keys}
        )


def guess_bookkeeping(sheet: Sheet) -> list[PlannedColumn]:
    """Find the ids and the personal data. Every other column is `kept`, or `empty`."""
    id_, author = _id_and_author(sheet)
    guesses = []
    for column in (Column(sheet, header) for header in sheet.cells):
        if column.header == id_:
            guesses.append(column.planned("id"))
        elif column.header == author:
            guesses.append(column.planned("author", "rows with the same one are one person"))
        elif personal := _personal(column):
            guesses.append(personal)
        else:
            guesses.append(column.planned("kept" if column.sample or column.answers else "empty"))
    return guesses


def guess_survey(sheet: Sheet) -> list[PlannedColumn]:
    """Take the headers for questions, and find what kind each is."""
    guesses = {
        one.column: _question(Column(sheet, one.column), sheet.has_header)
        if one.role == "kept"
        else one
        for one in guess_bookkeeping(sheet)
    }
    guesses |= {one.column: one for one in _long_form(sheet, guesses)}
    guesses |= {one.column: one for one in with_parts(sheet, list(guesses.values()))}
    guesses |= {one.column: one for one in _stamps(sheet, list(guesses.values()))}
    guesses |= {one.column: one for one in _groups(list(guesses.values()))}
    guesses |= {one.column: one for one in _self_descriptions(list(guesses.values()))}
    guesses |= {one.column: one for one in _without_labels(list(guesses.values()))}
    return list(guesses.values())


def text_question(column: Column) -> PlannedColumn:
    """Decide whether a text column's question has sides. In doubt it has none."""
    if wording.is_open(column.header):
        return column.planned("open", "it reads as an open question")
    if not wording.clearly_has_sides(column.header):
        return column.planned("open", "it is not clearly a proposal or a yes/no question")
    return column.planned("sides", "it reads as a proposal or a yes/no question")


def _id_and_author(sheet: Sheet) -> tuple[str | None, str | None]:
    by_name = {header_names.plain(header): header for header in reversed(sheet.cells.columns)}

    def filled(names: list[str]) -> Iterator[str]:
        for name in names:
            header = sheet.find(name) or by_name.get(name)
            if header and not all(map(is_anonymous, sheet.cells[header].tolist())):
                yield header

    def identifies_rows(header: str) -> bool:
        ids = sheet.cells[header]
        return ids[ids != ""].is_unique

    id_ = next(filled(header_names.ID_NAMES), None)
    id_ = id_ or next(filter(identifies_rows, filled(header_names.IDS_IF_DISTINCT)), None)
    # One "user id" throughout is that of whoever typed the responses in.
    authors = (
        header
        for header in filled(header_names.AUTHOR_NAMES)
        if header != id_ and sheet.cells[header].nunique() > 1
    )
    return id_, next(authors, None)


def _personal(column: Column) -> PlannedColumn | None:
    header = column.header
    if (column.is_mostly(CONTACT) or column.is_mostly(WITH_E_MAIL)) and not column.is_mostly(
        DATE_OR_LINK
    ):
        return column.planned("personal", "its cells are contact details")
    is_name, is_personal = header_names.is_name(header), header_names.is_personal(header)
    mentions_name = header_names.mentions_a_name(header)
    if not (is_name or is_personal or mentions_name or header_names.mentions_personal_data(header)):
        return None
    # "How did you hear of it? - Email" is a tick box, and "May we e-mail you?" a closed question.
    answers = set(column.sample)
    if answers and (is_scale(answers) or all(header.endswith((one, f"{one}]")) for one in answers)):
        return None
    if is_name or is_personal:
        return column.planned("name" if is_name else "personal", "its header says so")
    short = [cell for cell in answers if len(cell.split()) <= WORDS_OF_A_CONTACT]
    if mentions_name and len(short) >= MOSTLY * len(answers):
        return column.planned("name", "its header asks for a name")
    if sum(bool(re.search(r"[\d@]", cell)) for cell in short) >= MOSTLY * len(answers):
        return column.planned("personal", "its header asks for contact details")
    return None


def _question(column: Column, has_header: bool) -> PlannedColumn:
    header = column.header
    if header_names.is_record(header) or column.is_mostly(DATE_OR_LINK):
        return column.planned("kept", "it is the survey tool's own record")
    is_asked = bool(PROMPT.search(header)) or wording.is_open(header) or wording.asks_why(header)
    if not column.is_plainly_typed() and (choices := choices_in(header, column.answers)):
        if header_names.asks_for_consent(header) and not wording.clearly_has_sides(header):
            return column.planned("kept", "it asks for consent")
        if len(choices.answers) == 1 and not is_asked and len(header.split()) < 3:
            return column.planned("kept", "every row says the same")
        return column.planned("closed", "the same few answers recur", **choices._asdict())
    if not any(re.search(r"[^\W\d_]{2}", cell) for cell in column.sample):
        return column.planned("kept", "no answer has words")
    if is_prose(column.sample) and not header_names.names_an_organisation(header):
        return text_question(column)
    if header_names.names_an_organisation(header) or header_names.group_rank(header) is not None:
        return column.planned("kept", "it describes the respondent")
    if is_asked or is_named_like_text(header) or not has_header or len(header.split()) > 2:
        return text_question(column)
    if column.is_mostly(PERSONS_NAME):
        return column.planned("name", "its cells look like names")
    if any(len(cell.split()) > 3 for cell in column.sample):
        return text_question(column)
    return column.planned("kept", "it holds labels, and is no question")


def _long_form(sheet: Sheet, guesses: dict[str, PlannedColumn]) -> Iterator[PlannedColumn]:
    """A table with one row per answer has the questions in a column of their own."""
    header = sheet.find("question") or sheet.find("topic")
    texts = [one for one in guesses.values() if is_named_like_text(one.column) and one.is_text]
    if header and len(texts) == 1:
        topics = sheet.cells[header].str.strip()
        if 0 < 2 * topics[topics != ""].nunique() <= (topics != "").sum():
            yield PlannedColumn(column=header, role="topic", reason="its header says so")


def _stamps(sheet: Sheet, guesses: list[PlannedColumn]) -> list[PlannedColumn]:
    """Find the office's own marks, such as "checked" in every row under "Remarks"."""
    stamps = [
        one
        for one in guesses
        if (one.is_text or one.role == "closed")
        and not one.part_of
        and _is_stamp(Column(sheet, one.column), len(sheet.cells))
    ]
    # With no other text, the same words in every row are a petition's.
    if not any(one.is_text and one not in stamps for one in guesses):
        return []
    reason = "every row says the same"
    return [PlannedColumn(column=one.column, role="kept", reason=reason) for one in stamps]


def _is_stamp(column: Column, row_count: int) -> bool:
    if PROMPT.search(column.header) or wording.clearly_has_sides(column.header):
        return False
    if row_count < FEWEST_STAMPED_ROWS or len(set(map(spelling_key, column.sample))) != 1:
        return False
    mark = column.sample[0]
    if len(mark.split()) > WORDS_OF_A_STAMP or is_scale([mark]) or bare_answer(mark):
        return False
    marks = set(map(spelling_key, column.answers))
    return len(marks) == 1 and column.answers.total() == row_count


def _groups(guesses: list[PlannedColumn]) -> list[PlannedColumn]:
    """Choose the few closed questions that say who the respondents are."""
    ranks = {
        one.column: header_names.group_rank(one.question)
        for one in guesses
        if one.role == "closed" and (one.is_box or 1 < len(one.answers) <= MOST_ANSWERS_OF_A_GROUP)
    }
    candidates = [one for one in guesses if ranks.get(one.column) is not None]
    candidates.sort(key=lambda one: ranks[one.column] or 0)
    questions = list(dict.fromkeys(one.question for one in candidates))[:MOST_GROUPS]
    return [
        one.replace(group=True, reason="it says who the respondents are")
        for one in candidates
        if one.question in questions
    ]


def _self_descriptions(guesses: list[PlannedColumn]) -> Iterator[PlannedColumn]:
    """What people add to an answer about themselves is no opinion to map."""
    for before, one in zip(guesses, guesses[1:], strict=False):
        goes_on = wording.asks_to_specify(one.column) or wording.is_conditional(one.column)
        if one.is_text and goes_on and header_names.describes_respondent(before.question):
            yield one.replace(role="kept", reason="it describes the respondent")


def _without_labels(guesses: list[PlannedColumn]) -> Iterator[PlannedColumn]:
    """Citizen Space heads a column "Question? - label", where the label is for the analyst."""
    found = {
        one.column: labelled[1]
        for one in guesses
        if (one.role == "closed" or one.is_text) and (labelled := LABELLED.fullmatch(one.column))
    }
    closed = Counter(found.get(one.column, one.column) for one in guesses if one.role == "closed")
    everything = Counter(found.values())
    for one in guesses:
        if (question := found.get(one.column)) and not one.part_of:
            is_alone = everything[question] + closed[question] == 1
            if closed[question] == 1 if one.role == "closed" else is_alone:
                yield one.replace(wording=question)
