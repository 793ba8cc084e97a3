"""The Excel workbook: points, positions, points by group, campaigns, respondents and notes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from argsift.maps.tables import MapTables
from argsift.outputs.export.excel_sheets import Cell, Column, Row, SheetWriter
from argsift.outputs.export.findings import (
    Findings,
    Group,
    Point,
    QuestionFindings,
    in_report_order,
)
from argsift.outputs.export.method import method_remarks
from argsift.outputs.export.respondents import respondents_table
from argsift.outputs.remarks import POSITION_NAMES
from argsift.stances import CON, NONE, PRO
from argsift.text.answer_order import SMALL_BASE, is_small_base

SIDES = {PRO: "For", CON: "Against", NONE: "Theme"}
QUESTION = Column("Question", "wrapped", 46)
POINT_COLUMNS = [
    QUESTION,
    Column("Side", "text", 11),
    Column("Level", "text", 11),
    Column("Point", "code", 9),
    Column("Name", "wrapped", 56),
]


def write_workbook(findings: Findings, tables: MapTables, path: Path) -> list[str]:
    """Returns what did not fit into Excel."""
    # Rows wait in temporary files, which must not outlive a failure: they hold the comments.
    with TemporaryDirectory() as folder:
        workbook = Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheets = SheetWriter(workbook)
        _points(sheets, findings)
        if any(question.sides for question in findings.questions):
            _positions(sheets, findings)
        has_campaigns = any(question.campaigns for question in findings.questions)
        if findings.group_headers:
            _points_by_group(sheets, findings, "Points by group", with_campaigns=True)
        if findings.group_headers and has_campaigns:
            _points_by_group(sheets, findings, "By group, no campaigns", with_campaigns=False)
        if has_campaigns:
            _campaigns(sheets, findings)
        if not findings.publish:
            sheets.table("Respondents", *respondents_table(findings, tables))
        limits = sheets.notes()
        columns = [Column("About", "wrapped", 40), Column("Note", "wrapped", 110)]
        sheets.table("Notes", columns, _rows(_notes(findings, limits)))
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error
    return limits


def _rows(rows: Iterable[list[Cell]]) -> Iterator[Row]:
    return (dict(enumerate(row)) for row in rows)


def _share(count: int, total: int) -> float | None:
    return count / total if total else None


def _listed(question: QuestionFindings) -> Iterator[tuple[Point, Point | None]]:
    """Each point with the broad one that it is under. A broad point comes before its parts."""
    for point in question.points:
        yield point, None
        for part in point.parts:
            yield part, point


def _point_cells(question: QuestionFindings, point: Point) -> list[Cell]:
    level = "Broad" if point.parts else "Uncoded" if point.candidate else "Fine"
    return [question.title, SIDES[point.stance], level, point.number, point.name]


def _points(sheets: SheetWriter, findings: Findings) -> None:
    comments = f"{findings.noun.capitalize()}s"
    columns = [
        *POINT_COLUMNS,
        Column(comments),
        Column("Share", "share", 11),
        Column("People", width=11),
        Column(f"{comments} without campaigns"),
        Column("Share without campaigns", "share"),
        Column("Under the broad point", "wrapped", 40),
        Column("Quote", "wrapped", 56),
    ]
    if not findings.publish:
        columns += [Column("Quoted from", "wrapped", 18), Column("Key phrases", "wrapped", 30)]
    rows = []
    for question in findings.questions:
        for point, broad in _listed(question):
            quote = point.quotes[0] if point.quotes else None
            row = [
                *_point_cells(question, point),
                point.comments,
                _share(point.comments, question.everyone.comments),
                point.people,
                point.without_campaigns,
                _share(point.without_campaigns, question.outside_campaigns.comments),
                broad.name if broad else point.parent_name,
                quote.text if quote else None,
            ]
            if not findings.publish:
                row += [quote.reference if quote else None, point.key_phrases]
            rows.append(row)
    sheets.table("Points", columns, _rows(rows))


def _positions(sheets: SheetWriter, findings: Findings) -> None:
    columns = [
        QUESTION,
        Column("Grouped by", "wrapped", 20),
        Column("Group", "wrapped", 30),
        Column(f"{findings.person_noun.capitalize()}s", width=17),
        Column("Small base", "code", 9),
        *(Column(name) for name in POSITION_NAMES.values()),
        *(Column(f"{name}, share", "share") for name in POSITION_NAMES.values()),
    ]

    def row(question: QuestionFindings, header: str | None, group: Group) -> list[Cell]:
        counts = [group.positions[position] for position in POSITION_NAMES]
        shares = [_share(count, group.people) for count in counts]
        small = "yes" if group.is_small else None
        return [question.title, header, group.name, group.people, small, *counts, *shares]

    rows = []
    for question in findings.questions:
        if not question.sides:
            continue
        rows.append(row(question, None, question.everyone))
        if question.campaigns:
            rows.append(row(question, None, question.outside_campaigns))
        for column, groups in question.groups.items():
            header = findings.group_headers[column]
            rows += [row(question, header, group) for group in groups]
            if question.campaigns:
                groups = question.groups_outside_campaigns[column]
                rows += [row(question, f"{header}, without campaigns", one) for one in groups]
    sheets.table("Positions", columns, _rows(rows))


def _points_by_group(
    sheets: SheetWriter, findings: Findings, title: str, with_campaigns: bool
) -> None:
    """Two columns per group. Each question opens with its bases."""
    columns, place_of = list(POINT_COLUMNS), {}
    for column, header in findings.group_headers.items():
        names = [group.name for one in findings.questions for group in one.groups[column]]
        for name in in_report_order(names):
            place_of[column, name] = len(columns)
            columns += [Column(f"{header}: {name}"), Column(f"{header}: {name}, share", "share")]

    def rows() -> Iterator[Row]:
        name_place = len(POINT_COLUMNS) - 1
        for question in findings.questions:
            bases: dict[int, Cell] = {0: question.title, name_place: f"All {findings.noun}s (base)"}
            groups = question.groups if with_campaigns else question.groups_outside_campaigns
            placed = {place_of[key, one.name]: one for key in groups for one in groups[key]}
            for place, group in placed.items():
                is_small = group.is_small if with_campaigns else is_small_base(group.comments)
                bases[place], bases[place + 1] = group.comments, "small base" if is_small else None
            yield bases
            for point, _ in _listed(question):
                row = dict(enumerate(_point_cells(question, point)))
                for place, group in placed.items():
                    count = group.points[point.key]
                    row[place], row[place + 1] = count, _share(count, group.comments)
                yield row

    sheets.table(title, columns, rows())


def _campaigns(sheets: SheetWriter, findings: Findings) -> None:
    columns = [
        QUESTION,
        Column("Campaign", "code"),
        Column("Copies"),
        Column("With words of their own"),
        Column("Usual position", "text"),
        Column("Form letter", "wrapped", 90),
    ]
    rows: list[list[Cell]] = []
    for question in findings.questions:
        for one in question.campaigns:
            position = POSITION_NAMES[one.position] if question.sides else None
            rows.append(
                [question.title, one.number, one.copies, one.with_additions, position, one.letter]
            )
    sheets.table("Campaigns", columns, _rows(rows))


def _notes(findings: Findings, limits: list[str]) -> Iterator[list[Cell]]:
    yield ["Scope", findings.scope]
    for number, question in enumerate(findings.questions, 1):
        texts = [question.headline, *(remark.text for remark in question.remarks)]
        yield [f"Question {number}: {question.title}", " ".join(texts)]
    for remark in method_remarks(findings):
        yield ["Method", remark.text]
    yield [
        "Points",
        f"A broad point counts each {findings.noun} of its fine points once, so do not add the two "
        "levels up. “Uncoded” marks text that matched no code of a given list.",
    ]
    yield ["Groups", f"A small base is fewer than {SMALL_BASE} {findings.person_noun}s."]
    if not findings.publish:
        yield [
            "Respondents",
            "Grey headers are the input's own columns. Under a point, 1 means that the row makes "
            "it.",
        ]
    for limit in limits:
        yield ["Excel's limits", limit]
