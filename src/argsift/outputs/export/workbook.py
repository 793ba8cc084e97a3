"""The Excel workbook: points, positions, closed questions, campaigns, respondents and notes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from argsift.documents.listing import REPORT_CATEGORY
from argsift.maps.tables import MapTables
from argsift.outputs.export.excel_sheets import Cell, Column, Row, SheetWriter
from argsift.outputs.export.findings import Findings, Point, QuestionFindings
from argsift.outputs.export.method import method_remarks
from argsift.outputs.export.respondents import respondents_table
from argsift.outputs.export.tallies import Group, Tally
from argsift.stances import CON, NONE, POSITION_NAMES, PRO
from argsift.text.answer_order import SMALL_BASE, is_small_base

SIDES = {PRO: "For", CON: "Against", NONE: "Theme"}
ESTIMATES = {
    "estimate": "Best estimate, from a checked sample",
    "low": "Its 95% interval, low end",
    "high": "Its 95% interval, high end",
}
QUESTION = Column("Question", "wrapped", 46)
POINT_COLUMNS = [
    QUESTION,
    Column("Side", "text", 11),
    Column("Level", "text", 11),
    Column("Point", "code", 9),
    Column("Name", "wrapped", 56),
]


def write_workbook(findings: Findings, tables: MapTables, path: Path) -> list[str]:
    """Write the workbook, and return what did not fit into Excel."""
    # Rows wait in temporary files, which must not outlive a failure: they hold the comments.
    with TemporaryDirectory() as folder:
        workbook = Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        workbook.set_properties({"category": REPORT_CATEGORY})
        sheets = SheetWriter(workbook)
        if findings.questions:
            _points(sheets, findings)
        if any(question.sides for question in findings.questions):
            _positions(sheets, findings)
        if findings.closed:
            _closed_questions(sheets, findings)
        if any(tally.groups for tally in findings.closed):
            _closed_by_group(sheets, findings)
        has_campaigns = any(question.campaigns for question in findings.questions)
        if findings.group_headers and findings.questions:
            _points_by_group(sheets, findings, "Points by group", with_campaigns=True)
        if findings.group_headers and has_campaigns and not findings.publish:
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
        Column("Commentary", "wrapped", 30),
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
                _share(point.comments, question.writers.everyone.comments),
                point.people,
                point.without_campaigns,
                _share(
                    point.without_campaigns, question.writers_outside_campaigns.everyone.comments
                ),
                broad.name if broad else point.parent_name,
                point.commentary,
                quote.text if quote else None,
            ]
            if not findings.publish:
                row += [quote.reference if quote else None, point.key_phrases]
            rows.append(row)
    sheets.table("Points", columns, _rows(rows))


def _positions(sheets: SheetWriter, findings: Findings) -> None:
    """Each question opens with its best figures: closed answers, or a checked sample's."""
    names = POSITION_NAMES.values()
    columns = [
        QUESTION,
        Column("Basis", "wrapped", 26),
        Column("Grouped by", "wrapped", 20),
        Column("Group", "wrapped", 30),
        Column(f"{findings.person_noun.capitalize()}s", width=17),
        Column("Small base", "code", 9),
        *(Column(name) for name in names),
        *(Column(f"{name}, share", "share") for name in names),
    ]

    def counted(tally: Tally, basis: str, ending: str = "") -> Iterator[list[Cell]]:
        for header, group in _all_groups(tally, findings):
            counts = group.answers.values()
            shares = [_share(count, group.people) for count in counts]
            labels = [basis, header and header + ending, group.name]
            yield [*labels, group.people, _small(group), *counts, *shares]

    def rows(question: QuestionFindings) -> Iterator[list[Cell]]:
        if best := question.best_estimate:
            for end, basis in ESTIMATES.items():
                shares = [getattr(best[position], end) for position in POSITION_NAMES]
                yield [basis, None, "All", *[None] * (2 + len(names)), *shares]
        basis = "Closed answers" if question.has_closed_sides else "Read from the text"
        yield from counted(question.positions, basis)
        if question.campaigns:
            yield from counted(question.positions_outside_campaigns, basis, ", without campaigns")

    sided = [question for question in findings.questions if question.sides]
    sheets.table(
        "Positions", columns, _rows([one.title, *row] for one in sided for row in rows(one))
    )


def _closed_questions(sheets: SheetWriter, findings: Findings) -> None:
    name = "Closed questions"
    columns = [QUESTION, *_answer_columns(findings)]
    rows: list[list[Cell]] = []
    ranges = []
    for tally in findings.closed:
        if count := len(tally.everyone.answers):
            ranges.append((tally.full_title, range(len(rows), len(rows) + count)))
        rows += ([tally.full_title, *cells] for cells in _answer_cells(tally.everyone))
    sheets.table(name, columns, _rows(rows))
    sheets.bar_charts("Charts", name, ranges, label=1, value=4)


def _closed_by_group(sheets: SheetWriter, findings: Findings) -> None:
    groups = [Column("Grouped by", "wrapped", 24), Column("Group", "wrapped", 24)]
    columns = [QUESTION, *groups, *_answer_columns(findings), Column("Small base", "code", 9)]
    rows = (
        [tally.full_title, header, group.name, *cells, _small(group)]
        for tally in findings.closed
        for header, group in _all_groups(tally, findings)
        if header is not None
        for cells in _answer_cells(group)
    )
    sheets.table("Closed by group", columns, _rows(rows))


def _answer_columns(findings: Findings) -> list[Column]:
    people = Column(f"{findings.person_noun.capitalize()}s", width=17)
    return [Column("Answer", "wrapped", 36), people, Column("Base"), Column("Share", "share")]


def _answer_cells(group: Group) -> Iterator[list[Cell]]:
    for answer, count in group.answers.items():
        yield [answer, count, group.people, _share(count, group.people)]


def _all_groups(tally: Tally, findings: Findings) -> Iterator[tuple[str | None, Group]]:
    """Yield everyone, and then each group under its column's header."""
    yield None, tally.everyone
    for column, groups in tally.groups.items():
        for group in groups:
            yield findings.group_headers[column], group


def _small(group: Group) -> str | None:
    return "yes" if group.is_small else None


def _points_by_group(
    sheets: SheetWriter, findings: Findings, title: str, with_campaigns: bool
) -> None:
    """Two columns per group. Each question opens with its bases."""
    columns, place_of = list(POINT_COLUMNS), {}
    for column, header in findings.group_headers.items():
        listed = (question.writers.groups.get(column, []) for question in findings.questions)
        names = [group.name for groups in listed for group in groups]
        for name in dict.fromkeys(names):
            place_of[column, name] = len(columns)
            columns += [Column(f"{header}: {name}"), Column(f"{header}: {name}, share", "share")]

    def rows() -> Iterator[Row]:
        name_place = len(POINT_COLUMNS) - 1
        for question in findings.questions:
            bases: dict[int, Cell] = {0: question.title, name_place: f"All {findings.noun}s (base)"}
            groups = (
                question.writers if with_campaigns else question.writers_outside_campaigns
            ).groups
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
        if commentary := question.commentary:
            draft = (
                f", written by {commentary.drafted_by} and unchecked"
                if commentary.drafted_by
                else ""
            )
            yield [f"Commentary on question {number}{draft}", commentary.text]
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
