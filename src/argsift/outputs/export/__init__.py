"""A map as a Word report or an Excel workbook, for the analyst or to publish."""

from pathlib import Path

from argsift.errors import InputError
from argsift.maps.tables import MapTables
from argsift.outputs.export.findings import Findings
from argsift.outputs.export.wording import Item
from argsift.storage.destinations import check_outputs, writing_output

DETAILS_MAY_REMAIN = (
    "Names, addresses and contact details are masked, but some may remain, and a story can "
    "identify its writer. Read the quotes before you publish: `argsift review` lists them all."
)


def export_map(
    tables: MapTables,
    path: Path,
    publish: bool = False,
    force: bool = False,
    template: Path | None = None,
) -> list[str]:
    """Write a `.docx` or `.xlsx` file, and return what its author should be warned of."""
    if path.suffix.lower() not in (".docx", ".xlsx"):
        raise InputError(f"{path} must end in .docx for a report, or in .xlsx for a workbook.")
    is_report = path.suffix.lower() == ".docx"
    if template is not None:
        if not is_report:
            raise InputError("A template is for a Word report. Name a .docx file to write.")
        check_outputs([path], [template], force)
    tables = tables.recounted()
    warnings = []
    try:
        with writing_output(path, force) as draft:
            if is_report:
                from argsift.outputs.export.word_document import WordDocument
                from argsift.outputs.export.word_report import write_report

                document = WordDocument(template)  # first, so that a wrong one is refused at once
                write_report(Findings(tables, publish), document)
                document.save(draft)
            else:
                from argsift.outputs.export.workbook import write_workbook

                warnings = write_workbook(Findings(tables, publish), draft)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. If it is open, close it."
        ) from error
    return [*warnings, DETAILS_MAY_REMAIN] if publish else warnings


def publication_items(tables: MapTables) -> list[Item]:
    """List all of users' text that a copy to publish holds, each point's name before its quotes."""
    by_point: dict[tuple[str | None, str | None], list[Item]] = {}
    for item in Findings(tables, publish=True).items:
        listed = by_point.setdefault((item.topic, item.point), [])
        if item not in listed:
            listed.append(item)
    places = {topic: place for place, topic in enumerate(tables.run.topics)}
    in_order = sorted(by_point, key=lambda key: places.get(str(key[0]), len(places)))
    return [item for key in in_order for item in by_point[key]]
