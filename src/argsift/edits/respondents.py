"""Finding a person who may have written no comment: from a request, and again in a rerun."""

from collections import defaultdict
from pathlib import PurePath

import pandas as pd

from argsift.edits.references import Reference
from argsift.edits.requests import Request
from argsift.edits.state import Unedited, values_of
from argsift.errors import InputError
from argsift.maps.keys import digest
from argsift.maps.tables import MapTables
from argsift.surveys.reading import CELL_KEYS, RESPONDENT_COLUMNS


def named_person(unedited: Unedited, request: Request) -> int:
    """Give the `person` whom a request names by a comment, an id or a row."""
    tables = unedited.tables
    if "comment" in request:
        unedited.comment(request["comment"])
        return tables.positions.set_index("comment")["person"].loc[request["comment"]]
    if request["id"] is None and request["sheet_row"] is None:
        raise InputError("Give the respondent's id, or their row in the spreadsheet.")
    rows = _rows([tables.respondents, tables.positions])
    if request["id"] is not None:
        rows = rows[rows["id"] == request["id"]]
    if request["sheet_row"] is not None:
        offsets = rows["source"].map(tables.run.row_offsets).fillna(0)
        rows = rows[rows["row"] + offsets == request["sheet_row"]]
    if (file := request["file"]) is not None:
        rows = rows.loc[[file in (one, PurePath(one).name) for one in rows["source"]]]
    if rows.empty:
        raise InputError("Nobody in the map has that id or row.")
    if rows["person"].nunique() > 1:
        files = ", ".join(rows["source"].unique())
        raise InputError(f"Several people have that id or row. Also name one file of: {files}.")
    return rows["person"].iloc[0]


def respondent_reference(tables: MapTables, person: int) -> Reference:
    """Name them by a digest of their id, or for want of one, of their row under these columns."""
    columns = [column for column in tables.cells if column not in CELL_KEYS]
    people = _people_by_digest([tables.respondents, tables.positions], tables.cells, columns)
    key, alike = next(one for one in people.items() if person in one[1])
    return {"digest": key, "columns": columns, "copy": alike.index(person), "copies": len(alike)}


def find_respondent(
    answers: list[pd.DataFrame], cells: pd.DataFrame, reference: Reference
) -> list[int]:
    """Give the person, or nobody if fewer are alike now, since it might then be someone else."""
    alike = _people_by_digest(answers, cells, reference["columns"])[reference["digest"]]
    return [alike[reference["copy"]]] if len(alike) >= reference["copies"] else []


def _rows(answers: list[pd.DataFrame]) -> pd.DataFrame:
    rows = pd.concat([one[list(RESPONDENT_COLUMNS)] for one in answers], ignore_index=True)
    return rows.dropna(subset="row").drop_duplicates()


def _people_by_digest(
    answers: list[pd.DataFrame], cells: pd.DataFrame, columns: list[str]
) -> dict[str, list[int]]:
    rows = _rows(answers)
    places = pd.MultiIndex.from_frame(rows[["source", "row"]])
    contents = cells.set_index(CELL_KEYS).reindex(places, columns=columns).fillna("")
    keys = [
        digest(id_ or repr(row))
        for id_, row in zip(values_of(rows["id"]), contents.to_numpy().tolist(), strict=True)
    ]
    people = defaultdict(list)
    for key, person in dict.fromkeys(zip(keys, rows["person"].tolist(), strict=True)):
        people[key].append(person)
    return people
