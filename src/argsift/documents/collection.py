"""Gathering comments from tables, documents and folders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from argsift.documents.columns import (
    ID_NAMES,
    TEXT_NAMES,
    Columns,
    choose_text_column,
    pair_closed_answers,
)
from argsift.documents.files import storable
from argsift.documents.lines import Span, line_spans, trimmed
from argsift.documents.prose import PROSE_FORMATS, read_prose
from argsift.documents.sentences import sentence_spans, sentences_by_passage
from argsift.documents.sheets import TABLE_FORMATS, Sheet, read_sheet
from argsift.errors import InputError

MAX_FILES = 100_000
MAX_SENTENCES = 1_000_000
MAX_CHARACTERS = 200_000_000
NO_GROUP = "(blank)"
FORMATS = TABLE_FORMATS | PROSE_FORMATS
SPAN_COLUMNS = ["text_number", "comment", "start", "end"]
INDEX_FILE = "argsift-index.sqlite"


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
    _characters: int = 0

    def add_paths(self, paths: Sequence[Path]) -> None:
        seen = set()
        for path, in_folder in list(self.files(paths)):
            if path.resolve() in seen:
                self.skipped.append((str(path), None, "named twice; read once"))
                continue
            seen.add(path.resolve())
            try:
                self.add_file(path)
            except InputError as error:
                if not in_folder or self._characters > MAX_CHARACTERS:
                    raise
                self.skipped.append((storable(str(path)), None, str(error)))

    def add_sheet(self, sheet: Sheet) -> None:
        asked = self.columns
        if sheet.cells.empty:
            raise InputError(f"{sheet.name} has no rows under its header.")

        def cells(name: str | None) -> list[str | None]:
            if name is None:
                return [None] * len(sheet.cells)
            return list(sheet.column(sheet.header(name)).str.strip())

        id_name = asked.id_column or next(filter(sheet.find, ID_NAMES), None)
        ids, topics, documents = map(cells, (id_name, asked.topic_column, self.document_column))
        groups = [[cell or NO_GROUP for cell in cells(name)] for name in asked.group_columns]
        for row, name in zip(sheet.cells.index, documents, strict=True):
            if name:
                self.documents[sheet.name, row] = name

        others = [
            sheet.header(name) for name in (*asked.names, id_name, self.document_column) if name
        ]
        headers = list(dict.fromkeys(map(sheet.header, asked.text_columns)))
        headers = headers or [choose_text_column(sheet, others)]
        closed = pair_closed_answers(
            sheet, headers, list(map(sheet.header, asked.position_columns))
        )
        for header in headers:
            texts, answers = sheet.column(header), cells(closed.get(header))
            self._count(texts.str.len().sum())
            where = f" under {header!r}" if len(headers) > 1 else ""
            for place, (row, text) in enumerate(zip(texts.index, texts, strict=True)):
                if not text.strip():
                    self.skipped.append((sheet.name, row, "blank text" + where))
                elif topics[place] == "":
                    self.skipped.append((sheet.name, row, "blank topic"))
                else:
                    self.texts.append(
                        Text(
                            sheet.name,
                            row,
                            text,
                            id=ids[place] or None,
                            topic=topics[place],
                            groups=tuple(group[place] for group in groups),
                            header=header,
                            closed_answer=answers[place] or None,
                        )
                    )
        self.closed_questions |= closed
        self.group_headers = list(map(sheet.header, asked.group_columns))
        self.cells[sheet.name] = sheet.cells
        self.notes += sheet.notes

    def counted_as(self, whole_rows: bool) -> str:
        """What one comment is. Counting the documents would say nothing if there were only one."""
        if any(text.row is not None for text in self.texts):
            return "comment"
        return "line" if whole_rows else "passage" if len(self.texts) == 1 else "document"

    def split(self, whole_rows: bool, languages: Sequence[str] | None = None) -> pd.DataFrame:
        """One row per sentence, with `SPAN_COLUMNS`. `languages` has one for each text."""
        if not self.texts:
            causes = "; ".join(dict.fromkeys(reason for _, _, reason in self.skipped[:3]))
            raise InputError(f"There is no text to read: {causes or 'no files'}")
        by_passage = self.counted_as(whole_rows) == "passage"

        def comments_of(text: Text, language: str) -> Iterable[Iterable[Span]]:
            if whole_rows and text.row is None:
                return ([span] for span in line_spans(text.text))
            if whole_rows:
                return [[trimmed(text.text, (0, len(text.text)))]]
            if by_passage:
                return sentences_by_passage(text.text, language)
            return [sentence_spans(text.text, language)]

        sentences, comment = [], 0
        for number, text in enumerate(self.texts):
            for spans in comments_of(text, languages[number] if languages else "en"):
                sentences += [(number, comment, start, end) for start, end in spans]
                comment += 1
                if len(sentences) > MAX_SENTENCES:
                    raise InputError(f"The limit is {MAX_SENTENCES:,} sentences. Split the input.")
        return pd.DataFrame(sentences, columns=SPAN_COLUMNS, dtype="int64")

    def add_file(self, path: Path) -> None:
        if (name := storable(str(path))) != str(path):
            raise InputError(f"The name of {name} is not valid Unicode. Rename it.")
        if path.suffix.lower() in TABLE_FORMATS:
            asked = self.columns
            known = [*filter(None, [*asked.names, self.document_column]), *TEXT_NAMES, *ID_NAMES]
            self.add_sheet(read_sheet(path, known, asked.sheet))
        elif path.suffix.lower() in PROSE_FORMATS:
            self._add_document(path)
        else:
            raise InputError(f"{path} is not one of these formats: {' '.join(sorted(FORMATS))}")

    def _add_document(self, path: Path) -> None:
        if self.columns.topic_column:
            raise InputError(f"{path} is a document and has no topic column. Use --topic.")
        text, notes = read_prose(path)
        self.notes += notes
        self._count(len(text))
        groups = (NO_GROUP,) * len(self.columns.group_columns)
        self.texts.append(Text(str(path), None, text, groups=groups))

    def files(self, paths: Sequence[Path]) -> Iterator[tuple[Path, bool]]:
        """Each file, and whether it was found in a folder rather than named."""
        for path in paths:
            if not path.exists():
                raise InputError(f"{path} does not exist.")
            found = self._walk(path) if path.is_dir() else iter([path])
            for number, file in enumerate(found):
                if number == MAX_FILES:
                    raise InputError(
                        f"{path} has more than {MAX_FILES:,} files, which is the limit."
                    )
                yield file, file != path

    def _walk(self, folder: Path) -> Iterator[Path]:
        if (folder / "run.json").is_file() and (folder / "sentences.parquet").is_file():
            self.skipped.append((str(folder), None, "an argsift map"))
            return
        if (folder / INDEX_FILE).is_file():
            self.skipped.append((str(folder), None, "an argsift index"))
            return
        for entry in sorted(folder.iterdir()):
            if entry.name.startswith((".", "~$")):  # hidden, or Office's lock file
                continue
            if not entry.is_dir():
                yield entry
            elif entry.is_symlink():
                self.skipped.append((str(entry), None, "a link to a folder"))
            else:
                yield from self._walk(entry)

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_CHARACTERS:
            raise InputError(
                f"The limit is {MAX_CHARACTERS:,} characters of text. Split the input."
            )
