"""The workbook's sheet of respondents by point, beside the input's own columns."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from argsift.maps.tables import MapTables
from argsift.outputs.export.excel_sheets import Cell, Column, Row
from argsift.outputs.export.findings import Findings, Point, QuestionFindings
from argsift.outputs.export.text import shortened
from argsift.outputs.page_data import spreadsheet_rows
from argsift.stances import NONE, POSITION_NAMES
from argsift.surveys.reading import CELL_KEYS

PLACE_COLUMNS = [Column("File", "text", 18), Column("Row", "code", 8)]


class Place(NamedTuple):
    """A row of a table, with its answers to all questions, or one comment of a document."""

    source: str
    row: int | None
    comment: int | None = None


def respondents_table(findings: Findings, tables: MapTables) -> tuple[list[Column], Iterator[Row]]:
    comments = tables.positions.assign(row=spreadsheet_rows(tables.positions, tables.run))
    places = {comment.comment: _place(comment) for comment in comments.itertuples()}
    given = tables.cells.drop(columns=CELL_KEYS)
    keys = tables.cells[CELL_KEYS].set_axis(["source", "row"], axis=1)
    keys["row"] = spreadsheet_rows(keys, tables.run)
    table_rows = [Place(key.source, int(key.row)) for key in keys.itertuples()]
    columns = [*PLACE_COLUMNS, *(_input_column(name, given[name]) for name in given)]
    coded: dict[Place, dict[int, Cell]] = defaultdict(dict)

    def add(column: Column, by_comment: dict[int, Any]) -> None:
        for comment, cell in by_comment.items():
            row = coded[places[comment]]
            if not pd.isna(cell):
                row[len(columns)] = _together(row.get(len(columns)), cell)
        columns.append(column)

    # Documents, searches and maps of format 1 keep no table, so their text comes from the map.
    in_tables = set(table_rows)
    comments = comments.set_index("comment")
    others = comments.loc[[one for one, place in places.items() if place not in in_tables]]
    for name, header in ({"id": "Id"} | findings.group_headers | {"text": "Text"}).items():
        if others[name].notna().any():
            add(_input_column(header, others[name]), others[name].to_dict())

    members = tables.counts.memberships.drop_duplicates().sort_values("cluster")
    makers = members.groupby("cluster")["comment"].agg(list).to_dict()
    point_lists = members.astype({"cluster": str}).groupby("comment")["cluster"].agg("; ".join)
    for number, question in enumerate(findings.questions, 1):
        prefix = f"Question {number}: " if len(findings.questions) > 1 else ""
        answers = comments[comments["topic"] == question.topic]
        if question.sides:
            positions = answers["position"].map(POSITION_NAMES)
            add(Column(f"{prefix}Position", "text"), positions.to_dict())
        if question.campaigns:
            add(Column(f"{prefix}Campaign", "code"), answers["campaign"].to_dict())
        add(Column(f"{prefix}Points", "text"), point_lists.reindex(answers.index).to_dict())
    # These come last, so that the lists above survive if Excel has too few columns for them.
    for question in findings.questions:
        for point in _fine_points(question):
            side = "" if point.stance == NONE else f" ({POSITION_NAMES[point.stance].lower()})"
            header = f"Point {point.number}{side}: {shortened(point.name, 80)}"
            add(Column(header, "code", 20), dict.fromkeys(makers.get(point.number, []), 1))

    def rows() -> Iterator[Row]:
        for place, cells in zip(table_rows, given.fillna("").to_numpy(object), strict=True):
            yield dict(enumerate([place.source, place.row, *cells])) | coded.get(place, {})
        for place in dict.fromkeys(places[comment] for comment in others.index):
            yield dict(enumerate([place.source, place.row])) | coded[place]

    return columns, rows()


def _together(earlier: Cell, cell: Cell) -> Cell:
    """With --topic and several text columns, one row has several comments on a question."""
    if earlier in (None, cell):
        return cell
    return "; ".join(dict.fromkeys(f"{earlier}; {cell}".split("; ")))


def _place(comment: Any) -> Place:
    if pd.isna(comment.row):
        return Place(comment.source, None, comment.comment)
    return Place(comment.source, int(comment.row))


def _input_column(header: str, cells: pd.Series) -> Column:
    lengths = cells.dropna().astype(str).str.len()
    width = min(max(int(lengths.quantile(0.9)) + 2, 14), 60) if len(lengths) else 14
    return Column(str(header), "text", width, is_added=False)


def _fine_points(question: QuestionFindings) -> list[Point]:
    return [part for point in question.points for part in point.parts or [point]]
