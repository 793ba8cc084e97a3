"""Reading the documents beside a table that its rows point to, as those people's responses."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from argsift.documents.prose import PROSE_FORMATS, read_prose
from argsift.documents.sheets import Sheet
from argsift.documents.web_pages import cell_text
from argsift.errors import InputError
from argsift.surveys.placeholders import ATTACHED, reason_to_skip
from argsift.surveys.plan import Plan

ATTACHMENT_COLUMN = re.compile(r"attach|upload|enclos|supporting (?:doc|file)", re.IGNORECASE)
# Unlike 7 or 2026, such an id does not start a file's name by chance.
DISTINCTIVE_ID = re.compile(r"(?=.*[a-z])(?=.*\d).{6,}")
AFTER_ID = re.compile(r"[\s_.(]|-(?!\d)")
DEPTH = 2  # of subfolders, as in attachments/R17/letter.pdf


class Attachments:
    """Lists each folder once. Only listed files are ever read, whatever path a cell holds."""

    def __init__(self) -> None:
        self._by_key = cache(_documents_by_key)

    def join(self, sheet: Sheet, plan: Plan, encoding: str | None) -> set[Path]:
        """Put each row's files into the cell that points to them, or else into its last text cell.

        Returns the files, which must not be counted again as documents of their own.
        """
        columns = [one for one in plan.columns if one.column in sheet.cells]
        headers = [one.column for one in columns if one.is_text]
        if not headers or not self._beside(sheet):
            return set()
        id_column = next((one.column for one in columns if one.role == "id"), None)
        reasons = sheet.cells[headers].map(lambda cell: reason_to_skip(cell_text(cell)))
        points = reasons == ATTACHED
        pointing = reasons.index[points.any(axis=1) | reasons.notna().all(axis=1)]
        files = self.of(sheet, id_column, pointing.tolist())
        for row, paths in files.items():
            header = next((one for one in headers if points.at[row, one]), headers[-1])
            own = cell_text(sheet.cells.at[row, header])
            texts = [] if reason_to_skip(own) else [own]
            for path in paths:
                try:
                    text, notes = read_prose(path, encoding)
                    texts.append(text)
                except InputError as error:
                    notes = [f"{sheet.name}, row {row}: its attachment {error}"]
                sheet.notes += notes
            if texts:
                sheet.cells.at[row, header] = "\n\n".join(texts)
        read = {path.resolve() for paths in files.values() for path in paths}
        if read:
            sheet.notes.append(
                f"{sheet.name}: attachments read as part of their rows: {len(read):,}."
            )
        return read

    def of(
        self, sheet: Sheet, id_column: str | None, pointing: Collection[int]
    ) -> dict[int, list[Path]]:
        """Returns, by row, the files that carry its id or that it names.

        `pointing` are the rows whose text is blank or refers to an attachment.
        """
        known = self._beside(sheet)
        columns = [name for name in sheet.cells if ATTACHMENT_COLUMN.search(name)]
        rows = set(pointing).union(sheet.cells.index[(sheet.cells[columns] != "").any(axis=1)])
        found: dict[int, list[Path]] = {}
        ids = sheet.cells[id_column].str.strip().str.casefold().items() if id_column else []
        for row, id_ in ids:
            if f"id {id_}" in known and (row in rows or DISTINCTIVE_ID.match(id_)):
                found[row] = known[f"id {id_}"]
        for row in sorted(rows.difference(found)):
            named = (known.get(f"name {name}", []) for name in _names(sheet.cells.loc[row]))
            found[row] = list(dict.fromkeys(files[0] for files in named if len(files) == 1))
        # A file that several people's rows name, such as attachment_1.pdf, may be anybody's.
        owners: dict[Path, set[object]] = defaultdict(set)
        for row, files in found.items():
            for file in files:
                owners[file].add((id_column and sheet.cells.loc[row, id_column]) or row)
        taken: set[Path] = set()
        own = {}
        for row in sorted(found, key=lambda row: (row not in rows, row)):
            if files := [one for one in found[row] if len(owners[one]) == 1 and one not in taken]:
                own[row] = files
                taken.update(files)
        return own

    def _beside(self, sheet: Sheet) -> dict[str, list[Path]]:
        return self._by_key(sheet.path.parent) if sheet.path else {}


def _documents_by_key(folder: Path) -> dict[str, list[Path]]:
    """Lists files by their name, and by each id that they may carry."""
    known = defaultdict(list)
    for file in documents_in(folder):
        name = file.name.casefold()
        ids = {name[: end.start()] for end in AFTER_ID.finditer(name)}
        if file.parent != folder:
            ids.add(file.parent.name.casefold())
        for key in [f"name {name}", *(f"id {id_}" for id_ in ids if id_)]:
            known[key].append(file)
    return known


def documents_in(folder: Path, depth: int = DEPTH) -> Iterator[Path]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: entry.name):
            if entry.name.startswith((".", "~$")):
                continue
            if depth and entry.is_dir(follow_symlinks=False):
                yield from documents_in(folder / entry.name, depth - 1)
            elif Path(entry.name).suffix.lower() in PROSE_FORMATS and entry.is_file():
                yield folder / entry.name


def _names(cells: Collection[str]) -> Iterator[str]:
    """The pieces of a row that may be a file's name, or the end of its path or address."""
    for cell in cells:
        for piece in dict.fromkeys([cell, *re.split(r"[,;|\n]", cell), *cell.split()]):
            last = re.split(r"[/\\]", unquote(piece.partition("?")[0]))[-1]
            yield last.strip(" .,;:()\"'").casefold()
