"""Gathering comments from tables, documents and folders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pandas as pd

from argsift.documents.columns import ID_NAMES, TEXT_NAMES, Columns, choose_text_column
from argsift.documents.files import storable
from argsift.documents.prose import PROSE_FORMATS, read_prose
from argsift.documents.sentences import (
    Span,
    line_spans,
    sentence_spans,
    sentences_by_passage,
    trimmed,
)
from argsift.documents.sheets import TABLE_FORMATS, Sheet, read_sheet
from argsift.errors import InputError

MAX_FILES = 100_000
MAX_SENTENCES = 1_000_000
MAX_CHARACTERS = 200_000_000
NO_GROUP = "(blank)"
FORMATS = TABLE_FORMATS | PROSE_FORMATS
TEXT_COLUMNS = ["source", "row", "id", "topic", "group", "text"]
INDEX_FILE = "argsift-index.sqlite"


@dataclass
class Collection:
    """The texts that were read, one a table row or document, and an account of the rest."""

    columns: Columns
    texts: list[tuple[str, int | None, str | None, str | None, str | None, str]] = field(
        default_factory=list
    )
    skipped: list[tuple[str, int | None, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    document_column: str | None = None
    documents: dict[tuple[str, int], str] = field(default_factory=dict)  # by source and row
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
        id_name = asked.id_column or next(filter(sheet.find, ID_NAMES), None)
        ids, topics, groups = (
            sheet.column(name).str.strip() if name else [None] * len(sheet.cells)
            for name in (id_name, asked.topic_column, asked.group_by)
        )
        if self.document_column:
            names = sheet.column(self.document_column).str.strip()
            self.documents |= {(sheet.name, row): name for row, name in names.items() if name}
        others = [
            *filter(None, (id_name, asked.topic_column, asked.group_by, self.document_column))
        ]
        texts = sheet.column(asked.text_column or choose_text_column(sheet, others))
        self._count(texts.str.len().sum())
        for row, id_, topic, group, text in zip(
            texts.index, ids, topics, groups, texts, strict=True
        ):
            if not text.strip():
                self.skipped.append((sheet.name, row, "blank text"))
            elif topic == "":
                self.skipped.append((sheet.name, row, "blank topic"))
            else:
                group = (group or NO_GROUP) if asked.group_by else None
                self.texts.append((sheet.name, row, id_ or None, topic, group, text))
        self.notes += sheet.notes

    def counted_as(self, whole_rows: bool) -> str:
        """What one comment is. Counting the documents would say nothing if there were only one."""
        if any(row is not None for _, row, *_ in self.texts):
            return "comment"
        return "line" if whole_rows else "passage" if len(self.texts) == 1 else "document"

    def split(self, whole_rows: bool) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The texts, and their sentences with the number of their `comment`."""
        if not self.texts:
            causes = "; ".join(dict.fromkeys(reason for _, _, reason in self.skipped[:3]))
            raise InputError(f"There is no text to read: {causes or 'no files'}")
        by_passage = self.counted_as(whole_rows) == "passage"

        def comments_of(text: str, row: int | None) -> Iterable[list[Span]]:
            if not whole_rows:
                return sentences_by_passage(text) if by_passage else [sentence_spans(text)]
            spans = line_spans(text) if row is None else [trimmed(text, (0, len(text)))]
            return ([span] for span in spans)

        sentences, numbers = [], count()
        for source, row, *labels, text in self.texts:
            for spans, number in zip(comments_of(text, row), numbers, strict=False):
                sentences += [(source, row, *labels, text[a:b], a, b, number) for a, b in spans]
                if len(sentences) > MAX_SENTENCES:
                    raise InputError(f"The limit is {MAX_SENTENCES:,} sentences. Split the input.")
        return self.tables(sentences)

    def tables(self, sentences: Sequence[tuple]) -> tuple[pd.DataFrame, pd.DataFrame]:
        types = {
            "source": "str",
            "text": "str",
            "row": "Int64",
            "id": "str",
            "topic": "str",
            "group": "str",
        }
        places = dict.fromkeys(["start", "end", "comment"], "int64")
        return (
            pd.DataFrame(self.texts, columns=TEXT_COLUMNS).astype(types),
            pd.DataFrame(sentences, columns=[*TEXT_COLUMNS, *places]).astype(types | places),
        )

    def add_file(self, path: Path) -> None:
        if (name := storable(str(path))) != str(path):
            raise InputError(f"The name of {name} is not valid Unicode. Rename it.")
        if path.suffix.lower() in TABLE_FORMATS:
            asked = self.columns
            names = [asked.text_column, asked.id_column, asked.topic_column, asked.group_by]
            known = [*filter(None, [*names, self.document_column]), *TEXT_NAMES, *ID_NAMES]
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
        group = NO_GROUP if self.columns.group_by else None
        self.texts.append((str(path), None, None, None, group, text))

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
