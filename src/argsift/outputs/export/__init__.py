"""Private. A map as a Word report or an Excel workbook."""

from pathlib import Path

from argsift.errors import InputError
from argsift.maps.destinations import check_destination
from argsift.maps.tables import MapTables
from argsift.outputs.export.findings import gather_findings
from argsift.storage.destinations import writing_output

NAMES_MAY_REMAIN = (
    "Ids, file names and full texts are left out, and e-mail addresses and phone numbers are "
    "masked. Names, postal addresses and other details may remain in quotes, in the names of "
    "points and in group labels: read the file before you publish it."
)


def export_map(
    tables: MapTables, path: Path, publish: bool = False, force: bool = False
) -> list[str]:
    """Write a `.docx` or `.xlsx` file, and return what its author should be warned of."""
    if path.suffix.lower() not in (".docx", ".xlsx"):
        raise InputError(f"{path} must end in .docx for a report, or in .xlsx for a workbook.")
    check_destination(path, tables, force)
    tables = tables.recounted()
    findings = gather_findings(tables, publish)
    try:
        with writing_output(path, force) as draft:
            if path.suffix.lower() == ".docx":
                from argsift.outputs.export.word_report import write_report

                warnings = write_report(findings, draft)
            else:
                from argsift.outputs.export.workbook import write_workbook

                warnings = write_workbook(findings, tables.shown(), draft)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. If it is open, close it."
        ) from error
    return [*warnings, NAMES_MAY_REMAIN] if publish else warnings
