"""The workbook's sheet of respondents by point, beside the input's own columns."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from argsift.maps.run import Run
from argsift.outputs.citing import spreadsheet_rows
from argsift.outputs.export.excel_sheets import Cell, Column, Row, width_for
from argsift.outputs.export.findings import Findings
from argsift.outputs.export.text import shortened
from argsift.stances import NONE, POSITION_NAMES
from argsift.surveys.reading import CELL_KEYS

FILE, ROW = Column("File", "text", 18), Column("Row", "code", 8)
# A file with one of a table's rows, or else with the number of a document's comment.
Place = tuple[str, int | None, int | None]


def respondents_table(findings: Findings) -> tuple[list[Column], Iterator[Row]]:
    tables, comments = findings.tables, findings.tables.positions.set_index("comment")
    places = _places(comments, tables.run)
    table_rows = _places(tables.cells[CELL_KEYS].set_axis(["source", "row"], axis=1), tables.run)
    given = tables.cells.drop(columns=CELL_KEYS)
    given_columns = [Column(str(name), "text", width_for(given[name]), False) for name in given]
    columns = [FILE, ROW, *given_columns]
    coded: dict[Place, Row] = defaultdict(dict)

    def add(column: Column, by_comment: pd.Series) -> None:
        columns.append(column)
        for comment, cell in by_comment.dropna().items():
            row = coded[places[comment]]
            row[column] = _together(row.get(column), cell)

    # Documents, searches and maps of format 1 keep no table, so their text comes from the map.
    in_tables = set(table_rows.values())
    others = comments.loc[[one for one, place in places.items() if place not in in_tables]]
    for name, header in ({"id": "Id"} | findings.group_headers | {"text": "Text"}).items():
        if others[name].notna().any():
            add(Column(header, "text", width_for(others[name]), False), others[name])

    members = tables.counts.memberships.drop_duplicates().sort_values("cluster")
    point_lists = members.astype({"cluster": str}).groupby("comment")["cluster"].agg("; ".join)
    for number, question in enumerate(findings.questions, 1):
        prefix = f"Question {number}: " if len(findings.questions) > 1 else ""
        answers = comments[comments["topic"] == question.topic]
        if question.sides:
            add(Column(f"{prefix}Position", "text"), answers["position"].map(POSITION_NAMES))
        if question.campaigns:
            add(Column(f"{prefix}Campaign", "code"), answers["campaign"])
        add(Column(f"{prefix}Points", "text"), point_lists.reindex(answers.index))
    # These come last, so that the lists above survive if Excel has too few columns for them.
    makers = members.groupby("cluster")["comment"].agg(list)
    for point in (one for question in findings.questions for one in question.fine_points):
        side = "" if point.stance == NONE else f" ({POSITION_NAMES[point.stance].lower()})"
        header = f"Point {point.number}{side}: {shortened(point.name, 80)}"
        add(Column(header, "code", 20), pd.Series(1, makers.get(point.number, [])))

    def rows() -> Iterator[Row]:
        for place, cells in zip(table_rows.values(), given.fillna("").to_numpy(), strict=True):
            own: Row = dict(zip(given_columns, cells, strict=True))
            yield {FILE: place[0], ROW: place[1], **own, **coded.get(place, {})}
        for place in dict.fromkeys(places[comment] for comment in others.index):
            yield {FILE: place[0], ROW: place[1], **coded[place]}

    return columns, rows()


def _places(rows: pd.DataFrame, run: Run) -> dict[object, Place]:
    return {
        key: (source, None, key) if pd.isna(row) else (source, int(row), None)
        for key, source, row in zip(
            rows.index, rows["source"], spreadsheet_rows(rows, run), strict=True
        )
    }


def _together(earlier: Cell, cell: Cell) -> Cell:
    """With --topic and several text columns, one row has several comments on a question."""
    if earlier in (None, cell):
        return cell
    return "; ".join(dict.fromkeys(f"{earlier}; {cell}".split("; ")))
