"""Reading the files that a table's rows point to as those people's responses."""

from dataclasses import replace
from pathlib import Path

from argsift.documents.attachments import Attachments
from argsift.documents.prose import read_prose
from argsift.documents.sheets import Sheet
from argsift.documents.web_pages import cell_text
from argsift.errors import InputError
from argsift.surveys.placeholders import ATTACHED, reason_to_skip
from argsift.surveys.plan import Plan


def with_attachments(sheet: Sheet, plan: Plan, beside: Attachments) -> tuple[Sheet, set[Path]]:
    """Put each row's files into the cell that points to them, or else into its last text cell.

    Also returns the files, which must not be counted again as documents of their own.
    """
    headers = [one.column for one in plan.columns if one.is_text and one.column in sheet.cells]
    id_column = next(
        (one.column for one in plan.with_role("id") if one.column in sheet.cells), None
    )
    if not headers:
        return sheet, set()
    reasons = sheet.cells[headers].map(lambda cell: reason_to_skip(cell_text(cell)))
    points = reasons == ATTACHED
    pointing = reasons.index[points.any(axis=1) | reasons.notna().all(axis=1)]
    files = beside.of(sheet, id_column, pointing.tolist())
    cells, notes = sheet.cells.copy(deep=False), list(sheet.notes)
    for row, paths in files.items():
        header = next((one for one in headers if points.at[row, one]), headers[-1])
        own = cell_text(cells.at[row, header])
        texts = [] if reason_to_skip(own) else [own]
        for path in paths:
            try:
                text, more_notes = read_prose(path)
            except InputError as error:
                text, more_notes = "", [f"{sheet.name}, row {row}: its attachment {error}"]
            texts += [text] if text.strip() else []
            notes += more_notes
        if texts:
            cells.at[row, header] = "\n\n".join(texts)
    read = {path.resolve() for paths in files.values() for path in paths}
    if read:
        notes.append(f"{sheet.name}: attachments read as part of their rows: {len(read):,}.")
    return replace(sheet, cells=cells, notes=notes), read
