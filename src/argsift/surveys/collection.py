"""Gathering comments from tables, documents and folders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from argsift.documents.limits import LimitError
from argsift.documents.listing import list_files
from argsift.documents.opening import storable
from argsift.documents.prose import PLAIN_FORMATS, PROSE_FORMATS, read_prose
from argsift.documents.sheets import TABLE_FORMATS, Sheet, read_sheet
from argsift.documents.stacked_headers import notes_on_test_responses
from argsift.documents.web_pages import cell_text, has_tags
from argsift.errors import InputError
from argsift.surveys.columns import ID_NAMES, TEXT_NAMES, ChosenColumns, Columns, choose_columns
from argsift.surveys.placeholders import BLANK, CLOSED_ONLY, MERGED, NO_ANSWER, reason_to_skip
from argsift.text.lines import Span, line_spans, trimmed
from argsift.text.sentences import fewest_sentences, sentences_by_passage

# Raise it whenever the same file may give other text or sentences, so that an index reads it anew.
READER_VERSION = 2
MAX_SENTENCES = 1_000_000
MAX_CHARACTERS = 200_000_000
NO_GROUP = "(blank)"
FORMATS = TABLE_FORMATS | PROSE_FORMATS
SPAN_COLUMNS = ["text_number", "comment", "start", "end"]


class Text(NamedTuple):
    """One cell of a table, or one document."""

    source: str
    row: int | None
    text: str
    id: str | None = None
    topic: str | None = None
    groups: tuple[str, ...] = ()
    header: str | None = None
    closed_answer: str | None = None
    explicit_breaks: bool = False  # whether its line ends were typed, and are not mere wrapping


@dataclass
class Collection:
    """The texts that were read, one per cell or document, and an account of the rest."""

    columns: Columns
    texts: list[Text] = field(default_factory=list)
    skipped: list[tuple[str, int | None, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    document_column: str | None = None
    documents: dict[tuple[str, int], str] = field(default_factory=dict)  # by source and row
    cells: dict[str, pd.DataFrame] = field(default_factory=dict)  # each table whole, by source
    closed_questions: dict[str, str] = field(default_factory=dict)  # by the text column's header
    group_headers: list[str] = field(default_factory=list)
    # By source: plus a row's number, the row that a spreadsheet shows.
    row_offsets: dict[str, int] = field(default_factory=dict)
    _characters: int = 0

    def add_paths(self, paths: Sequence[Path]) -> None:
        listing = list_files(paths)
        self.skipped += listing.skipped
        for path, in_folder in listing.files:
            try:
                self.add_file(path)
            except InputError as error:
                if not in_folder or isinstance(error, LimitError):
                    raise
                self.skipped.append((storable(str(path)), None, str(error)))

    def add_sheet(self, sheet: Sheet) -> None:
        if sheet.cells.empty:
            raise InputError(f"{sheet.name} has no rows under its header.")
        chosen = choose_columns(sheet, self.columns, self.document_column)
        for header in chosen.texts:
            self._add_column(sheet, chosen, header)
        for row, name in zip(sheet.cells.index, _cells(sheet, chosen.document), strict=True):
            if name:
                self.documents[sheet.name, row] = name
        self.closed_questions |= chosen.closed_answers
        self.group_headers = chosen.groups
        self.cells[sheet.name] = sheet.cells
        if sheet.row_offset is not None:
            self.row_offsets[sheet.name] = sheet.row_offset
        self.notes += sheet.notes + notes_on_test_responses(sheet.name, sheet.cells)

    def _add_column(self, sheet: Sheet, chosen: ChosenColumns, header: str) -> None:
        cells = sheet.column(header).tolist()
        self._count(sum(map(len, cells)))
        ids, topics = _cells(sheet, chosen.id), _cells(sheet, chosen.topic)
        closed_answers = _cells(sheet, chosen.closed_answers.get(header))
        groups = [_cells(sheet, name) for name in chosen.groups]
        where = f" under {header!r}" if len(chosen.texts) > 1 else ""
        texts = list(map(cell_text, cells))
        if texts != cells:
            sheet.notes.append(
                f"{sheet.name}: HTML under {header!r} was read as a browser shows it."
            )
        for place, (row, text) in enumerate(zip(sheet.cells.index, texts, strict=True)):
            cell, closed_answer = cells[place], closed_answers[place]
            reason = MERGED if (row, header) in sheet.merged else reason_to_skip(text)
            if reason in (BLANK, NO_ANSWER) and closed_answer and not reason_to_skip(closed_answer):
                reason = CLOSED_ONLY
            if reason:
                self.skipped.append((sheet.name, row, reason + where))
            elif topics[place] == "":
                self.skipped.append((sheet.name, row, "blank topic"))
            else:
                self._add_text(
                    Text(
                        sheet.name,
                        row,
                        text,
                        id=ids[place] or None,
                        topic=topics[place],
                        groups=tuple([group[place] or NO_GROUP for group in groups]),
                        header=header if sheet.has_header else None,
                        closed_answer=closed_answer or None,
                        explicit_breaks=text != cell and has_tags(cell),
                    )
                )

    def _add_text(self, text: Text) -> None:
        self.texts.append(text)
        if len(self.texts) > MAX_SENTENCES:
            raise _too_many_sentences()

    def counted_as(self, whole_rows: bool) -> str:
        """What one comment is. Counting the documents would say nothing if there were only one."""
        if any(text.row is not None for text in self.texts):
            return "comment"
        return "line" if whole_rows else "passage" if len(self.texts) == 1 else "document"

    def check_sentence_limit(self, whole_rows: bool) -> None:
        """Refuses at once most input that `split` would refuse only near its end."""
        floors = (fewest_sentences(text.text) for text in self.texts)
        if not whole_rows and sum(floors) > MAX_SENTENCES:
            raise _too_many_sentences()

    def split(self, whole_rows: bool, languages: Sequence[str] | None = None) -> pd.DataFrame:
        """One row per sentence, with `SPAN_COLUMNS`. `languages` has one for each text."""
        if not self.texts:
            causes = "; ".join(dict.fromkeys(reason for _, _, reason in self.skipped[:3]))
            raise InputError(f"There is no text to read: {causes or 'no files'}")
        self.check_sentence_limit(whole_rows)
        by_passage = self.counted_as(whole_rows) == "passage"

        def comments_of(text: Text, language: str) -> Iterable[Iterable[Span]]:
            if whole_rows and text.row is None:
                return ([span] for span in line_spans(text.text))
            if whole_rows:
                return [[trimmed(text.text, (0, len(text.text)))]]
            passages = sentences_by_passage(text.text, language, text.explicit_breaks)
            return passages if by_passage else [chain.from_iterable(passages)]

        def sentences() -> Iterator[tuple[int, int, int, int]]:
            comments = count()
            for number, text in enumerate(self.texts):
                for spans in comments_of(text, languages[number] if languages else "en"):
                    comment = next(comments)
                    for start, end in spans:
                        yield number, comment, start, end

        rows = np.fromiter(islice(sentences(), MAX_SENTENCES + 1), dtype=(np.int64, 4))
        if len(rows) > MAX_SENTENCES:
            raise _too_many_sentences()
        return pd.DataFrame(rows, columns=SPAN_COLUMNS)

    def add_file(self, path: Path) -> None:
        if (name := storable(str(path))) != str(path):
            raise InputError(f"The name of {name} is not valid Unicode. Rename it.")
        if path.suffix.lower() in TABLE_FORMATS:
            asked = self.columns
            named = list(filter(None, [*asked.names, self.document_column]))
            known = [*named, *TEXT_NAMES, *ID_NAMES]
            self.add_sheet(read_sheet(path, known, asked.sheet, asked.encoding, starts=named))
        elif path.suffix.lower() in PROSE_FORMATS:
            self._add_document(path)
        else:
            raise InputError(f"{path} is not one of these formats: {' '.join(sorted(FORMATS))}")

    def _add_document(self, path: Path) -> None:
        if self.columns.topic_column:
            raise InputError(f"{path} is a document and has no topic column. Use --topic.")
        text, notes = read_prose(path, self.columns.encoding)
        self.notes += notes
        self._count(len(text))
        groups = (NO_GROUP,) * len(self.columns.group_columns)
        is_plain = path.suffix.lower() in PLAIN_FORMATS
        self._add_text(Text(str(path), None, text, groups=groups, explicit_breaks=not is_plain))

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_CHARACTERS:
            raise LimitError(
                f"The limit is {MAX_CHARACTERS:,} characters of text. Split the input."
            )


def _cells(sheet: Sheet, header: str | None) -> Sequence[str | None]:
    if header is None:
        return [None] * len(sheet.cells)
    return [cell.strip() for cell in sheet.column(header).tolist()]


def _too_many_sentences() -> LimitError:
    return LimitError(f"The limit is {MAX_SENTENCES:,} sentences. Split the input.")
