"""Private. A map as a Word report or an Excel workbook."""

from pathlib import Path

from argsift.errors import InputError
from argsift.maps.tables import MapTables
from argsift.outputs.export.findings import gather_findings
from argsift.storage.files import replacing

NAMES_MAY_REMAIN = (
    "Ids, file names and full texts are left out, and e-mail addresses and phone numbers are "
    "masked. Names, postal addresses and other details may remain in quotes, in the names of "
    "points and in group labels: read the file before you publish it."
)


def export_map(tables: MapTables, path: Path, publish: bool = False) -> list[str]:
    """Write a `.docx` or `.xlsx` file, and return what its author should be warned of."""
    _check_destination(tables, path)
    tables = tables.recounted()
    findings = gather_findings(tables, publish)
    try:
        with replacing(path) as draft:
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


def _check_destination(tables: MapTables, path: Path) -> None:
    if path.suffix.lower() not in (".docx", ".xlsx"):
        raise InputError(f"{path} must end in .docx for a report, or in .xlsx for a workbook.")
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    # By name, since the map may have been made from another working folder.
    inputs = {Path(source).name.casefold() for source in tables.positions["source"].unique()}
    if path.exists() and path.name.casefold() in inputs:
        raise InputError(f"{path} has the name of the map's input. Name another file.")
