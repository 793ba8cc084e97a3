"""Reading the files that a table's rows point to as those people's responses."""

from pathlib import Path

from argsift.documents.attachments import Attachments
from argsift.documents.prose import read_prose
from argsift.documents.sheets import Sheet
from argsift.documents.web_pages import cell_text
from argsift.errors import InputError
from argsift.surveys.placeholders import ATTACHED, reason_to_skip
from argsift.surveys.plan import Plan


def join_attachments(
    sheet: Sheet, plan: Plan, attachments: Attachments, encoding: str | None
) -> set[Path]:
    """Put each row's files into the cell that points to them, or else into its last text cell.

    Returns the files, which must not be counted again as documents of their own.
    """
    columns = [one for one in plan.columns if one.column in sheet.cells]
    headers = [one.column for one in columns if one.is_text]
    if not headers or not attachments.beside(sheet):
        return set()
    id_column = next((one.column for one in columns if one.role == "id"), None)
    reasons = sheet.cells[headers].map(lambda cell: reason_to_skip(cell_text(cell)))
    points = reasons == ATTACHED
    pointing = reasons.index[points.any(axis=1) | reasons.notna().all(axis=1)]
    files = attachments.of(sheet, id_column, pointing.tolist())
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
        sheet.notes.append(f"{sheet.name}: attachments read as part of their rows: {len(read):,}.")
    return read
