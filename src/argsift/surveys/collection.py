"""Gathering comments from tables, documents and folders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.documents.limits import LimitError
from argsift.documents.listing import list_files
from argsift.documents.opening import storable
from argsift.documents.prose import PLAIN_FORMATS, PROSE_FORMATS, read_prose
from argsift.documents.sheets import TABLE_FORMATS, Sheet, read_sheet
from argsift.errors import InputError
from argsift.surveys.attachments import Attachments
from argsift.surveys.columns import TEXT_NAMES
from argsift.surveys.header_names import ID_NAMES
from argsift.surveys.non_responses import non_responses
from argsift.surveys.options import PlanOptions
from argsift.surveys.plan import NOT_COPIED, Plan
from argsift.surveys.planning import plan_tables
from argsift.surveys.table_rows import NO_GROUP, Responses, TableRows, Text
from argsift.text.languages import languages_of
from argsift.text.lines import Span, line_spans, trimmed
from argsift.text.sentences import fewest_sentences, sentences_by_passage

# Raise it whenever the same file may give other text or sentences, so that an index reads it anew.
READER_VERSION = 4
MAX_SENTENCES = 1_000_000
MAX_CHARACTERS = 200_000_000
FORMATS = TABLE_FORMATS | PROSE_FORMATS
SPAN_COLUMNS = ["text_number", "comment", "start", "end"]


@dataclass(kw_only=True)
class Collection(Responses):
    """The responses in some files. Its plan grows to cover each table that is added."""

    options: PlanOptions
    plan: Plan = field(default_factory=Plan)
    as_survey: bool = False  # for a map, in which headers can be questions
    guesses_new_columns: bool = True  # otherwise those that the plan lacks are left out
    only_plans: bool = False  # and reads no rows out
    sheets: list[Sheet] = field(default_factory=list)  # without the rows that are no responses
    attachments: Attachments = field(default_factory=Attachments)
    attached: set[Path] = field(default_factory=set)  # the files that were read as part of a row
    _characters: int = 0

    def add_paths(self, paths: Sequence[Path]) -> None:
        """Open every file first, since all tables share one plan."""
        listing = list_files(paths)
        opened: list[Sheet | Text] = []
        for path, in_folder in listing.files:
            try:
                opened.append(self._opened(path))
            except InputError as error:
                if not in_folder or isinstance(error, LimitError):
                    raise
                self.skipped.append((storable(str(path)), None, str(error)))
        self._add(opened, {str(path) for path, in_folder in listing.files if in_folder})
        places = {storable(str(path)): place for place, (path, _) in enumerate(listing.files)}
        self.skipped = listing.skipped + sorted(self.skipped, key=lambda one: places.get(one[0], 0))

    def add_sheet(self, sheet: Sheet) -> None:
        self._add([self._without_non_responses(sheet)], set())

    @property
    def row_offsets(self) -> dict[str, int]:
        """By source: plus a row's number, the row that a spreadsheet shows."""
        return {one.name: one.row_offset for one in self.sheets if one.row_offset is not None}

    @cached_property
    def languages(self) -> list[str]:
        return languages_of([text.text for text in self.texts])

    @property
    def cells(self) -> dict[str, pd.DataFrame]:
        """Each table by its source, without the columns that the plan leaves out."""
        left_out = [one.column for one in self.plan.with_role(*NOT_COPIED)]
        return {one.name: one.cells.drop(columns=left_out, errors="ignore") for one in self.sheets}

    def _add(self, opened: Sequence[Sheet | Text], in_folders: set[str]) -> None:
        sheets = [one for one in opened if isinstance(one, Sheet)]
        self.plan, refused = plan_tables(
            sheets, self.options, self.plan, self.as_survey, self.guesses_new_columns
        )
        for sheet in [] if self.only_plans else sheets:
            if sheet.name not in refused:
                self.attached |= self.attachments.join(sheet, self.plan, self.options.encoding)
        no_groups = (NO_GROUP,) * len(self.plan.groups())
        for one in filter(self._is_no_attachment, opened):
            name = one.name if isinstance(one, Sheet) else one.source
            if problem := self._lack_of_topic(name, one) or refused.get(name):
                if name not in in_folders:
                    raise InputError(problem)
                self.skipped.append((name, None, problem))
            elif isinstance(one, Text):
                self.texts.append(one._replace(topic=self.plan.topic, groups=no_groups))
            else:
                self.sheets.append(one)
                if not self.only_plans:
                    self._add_rows(one)
        self.notes = list(dict.fromkeys(self.notes))

    def _is_no_attachment(self, one: Sheet | Text) -> bool:
        return isinstance(one, Sheet) or Path(one.source).resolve() not in self.attached

    def _lack_of_topic(self, name: str, one: Sheet | Text) -> str | None:
        if isinstance(one, Text) and self.plan.with_role("topic"):
            return f"{name} is a document and has no topic column. Use --topic."
        has_header = isinstance(one, Sheet) and one.has_header
        if self.as_survey and not self.plan.has_topic and not has_header:
            return f"{name} has no header to take the topic from. Use --topic."
        return None

    def _add_rows(self, sheet: Sheet) -> None:
        first = len(self.texts)
        TableRows(sheet, self.plan).add_to(self)
        self.notes += sheet.notes
        self._count(sum(len(text.text) for text in self.texts[first:]))
        if len(self.texts) > MAX_SENTENCES:
            raise _too_many_sentences()

    def _opened(self, path: Path) -> Sheet | Text:
        if (name := storable(str(path))) != str(path):
            raise InputError(f"The name of {name} is not valid Unicode. Rename it.")
        options, suffix = self.options, path.suffix.lower()
        if suffix in TABLE_FORMATS:
            planned = [one.column for one in self.plan.columns]
            known = [*options.names, *planned, *TEXT_NAMES, *ID_NAMES]
            tab = options.sheet or self.plan.sheet
            sheet = read_sheet(
                path, known, tab, options.encoding, options.names, hidden_rows=options.hidden_rows
            )
            return self._without_non_responses(sheet)
        if suffix not in PROSE_FORMATS:
            raise InputError(f"{path} is not one of these formats: {' '.join(sorted(FORMATS))}")
        text, notes = read_prose(path, options.encoding)
        self.notes += notes
        self._count(len(text))
        return Text(name, None, text, explicit_breaks=suffix not in PLAIN_FORMATS)

    def _without_non_responses(self, sheet: Sheet) -> Sheet:
        if sheet.cells.empty:
            raise InputError(f"{sheet.name} has no rows under its header.")
        reasons = non_responses(sheet)
        self.skipped += [(sheet.name, *one) for one in (sheet.left_out | reasons).items()]
        return replace(sheet, cells=sheet.cells.drop(index=list(reasons)))

    def counted_as(self, whole_rows: bool) -> str:
        """Name what one comment is. Counting documents says nothing if there is only one."""
        if self.respondents or any(text.row is not None for text in self.texts):
            return "comment"
        return "line" if whole_rows else "passage" if len(self.texts) == 1 else "document"

    def refuse_if_empty(self) -> None:
        if not self.texts and not self.closed_answers:
            raise self.no_text()

    def split(self, whole_rows: bool) -> pd.DataFrame:
        """Return a row per sentence, with `SPAN_COLUMNS`."""
        self.refuse_if_empty()
        # This refuses at once most input that would otherwise be refused only near its end.
        floors = (fewest_sentences(text.text) for text in self.texts)
        if not whole_rows and sum(floors) > MAX_SENTENCES:
            raise _too_many_sentences()
        by_passage = self.counted_as(whole_rows) == "passage"

        def comments_of(number: int, text: Text) -> Iterable[Iterable[Span]]:
            if whole_rows and text.row is None:
                return ([span] for span in line_spans(text.text))
            if whole_rows:
                return [[trimmed(text.text, (0, len(text.text)))]]
            passages = sentences_by_passage(text.text, self.languages[number], text.explicit_breaks)
            return passages if by_passage else [chain.from_iterable(passages)]

        def sentences() -> Iterator[tuple[int, int, int, int]]:
            comments = count()
            for number, text in enumerate(self.texts):
                for spans in comments_of(number, text):
                    comment = next(comments)
                    for start, end in spans:
                        yield number, comment, start, end

        rows = np.fromiter(islice(sentences(), MAX_SENTENCES + 1), dtype=(np.int64, 4))
        if len(rows) > MAX_SENTENCES:
            raise _too_many_sentences()
        return pd.DataFrame(rows, columns=SPAN_COLUMNS)

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_CHARACTERS:
            raise LimitError(
                f"The limit is {MAX_CHARACTERS:,} characters of text. Split the input."
            )


def _too_many_sentences() -> LimitError:
    return LimitError(f"The limit is {MAX_SENTENCES:,} sentences. Split the input.")
