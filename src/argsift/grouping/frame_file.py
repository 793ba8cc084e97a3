"""Reading a user's own list of key points, or code frame."""

import re
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from argsift.documents.header import name_key
from argsift.documents.prose import read_prose
from argsift.documents.sheets import TABLE_FORMATS, Sheet, read_sheet
from argsift.errors import InputError
from argsift.stances import CON, NONE, PRO
from argsift.storage.safe_csv import unguarded
from argsift.surveys.columns import choose_text_column
from argsift.text.lines import MARKER

MAX_KEY_POINTS = 1_000
MAX_EXAMPLES = 50  # for one code
HEADERS = ["keypoint", "keypoints", "point", "points", "text"]
CODE_HEADERS = ["name", "label", "theme", "code"]  # these may also head a column of ids
OTHER_HEADERS = {
    "stance": ["stance"],
    "topic": ["topic"],
    # `key_phrases` and `parent_name` are in a map's own clusters.csv, where `parent` is a number.
    "description": ["description", "definition", "key_phrases"],
    "parent": ["parent_name", "parent", "parent_code"],
}
IDENTIFIER = re.compile(r"[^\W\d]{0,4}[ _-]?\d[\w.-]*|\w")  # 7, A1, KP-2.1, B
EXAMPLE_HEADER = re.compile(r"examples?\d*(\(\d+\))?")
SIDES = {PRO: PRO, "for": PRO, "1": PRO, CON: CON, "against": CON, "-1": CON, NONE: "", "": ""}


def read_key_points(source: Path | pd.DataFrame, encoding: str | None = None) -> pd.DataFrame:
    """`text`, `stance`, `topic`, `description`, `parent` and `examples`, one per line.

    All are text. A blank stance or topic means any.
    """
    sheet = _sheet(source, encoding)
    text = _name_column(sheet)
    is_only_column = len(sheet.cells.columns) == 1
    if is_only_column and sheet.has_header and name_key(text) not in HEADERS + CODE_HEADERS:
        raise InputError(f"{sheet.name} needs the header `key_point` above {text!r}.")
    rows = pd.DataFrame({"text": _cells(sheet, text)})
    for name, headers in OTHER_HEADERS.items():
        header = next(filter(None, map(sheet.find, headers)), text)
        rows[name] = "" if header == text else _cells(sheet, header)
    rows["parent"] = _parent_names(sheet, rows)
    rows["examples"] = _examples(sheet)
    rows = rows[rows["text"] != ""]
    if not 0 < len(rows) <= MAX_KEY_POINTS:
        raise InputError(
            f"{sheet.name} has {len(rows):,} key points; give 1 to {MAX_KEY_POINTS:,}."
        )
    sides = rows["stance"].str.casefold().map(SIDES)
    if len(unknown := rows["stance"][sides.isna()]):
        raise InputError(
            f"{sheet.name}, row {unknown.index[0]}: {unknown.iloc[0]!r} is not pro, con or blank."
        )
    return rows.assign(stance=sides)


def _sheet(source: Path | pd.DataFrame, encoding: str | None) -> Sheet:
    if isinstance(source, pd.DataFrame):
        return Sheet.from_frame("the key points", source)
    if source.suffix.lower() in TABLE_FORMATS:
        return read_sheet(source, [*HEADERS, *CODE_HEADERS, *OTHER_HEADERS], encoding=encoding)
    lines = read_prose(source, encoding)[0].splitlines()
    points = [line[found.end() :] if (found := MARKER.match(line)) else line for line in lines]
    return Sheet.from_frame(str(source), pd.DataFrame({"key_point": points}))


def _cells(sheet: Sheet, header: str) -> pd.Series:
    return sheet.column(header).map(unguarded).astype(str).str.strip()


def _name_column(sheet: Sheet) -> str:
    if header := next(filter(None, map(sheet.find, HEADERS)), None):
        return header
    for header in filter(None, map(sheet.find, CODE_HEADERS)):
        names = [name for name in _cells(sheet, header) if name]
        if not names or not all(map(IDENTIFIER.fullmatch, names)):
            return header
    return choose_text_column(sheet, ["stance", "topic", "parent", "examples"])


def _parent_names(sheet: Sheet, rows: pd.DataFrame) -> pd.Series:
    """A parent may be given by its id."""
    header = sheet.find("code") or sheet.find("id")
    if header is None:
        return rows["parent"]
    names = dict(zip(_cells(sheet, header), rows["text"], strict=True)) | {"": ""}
    return rows["parent"].map(lambda parent: names.get(parent, parent))


def _examples(sheet: Sheet) -> list[str]:
    """From any number of columns. In one cell, line breaks or `|` part them."""
    headers = [header for header in sheet.cells if EXAMPLE_HEADER.fullmatch(name_key(header))]
    found = []
    for row, cells in sheet.cells[headers].iterrows():
        parts = [part.strip() for cell in cells for part in re.split(r"[|\r\n]", unguarded(cell))]
        if len(examples := list(filter(None, parts))) > MAX_EXAMPLES:
            raise InputError(
                f"{sheet.name}, row {row} has {len(examples):,} examples; "
                f"the limit is {MAX_EXAMPLES}."
            )
        found.append("\n".join(examples))
    return found


def for_topic(key_points: pd.DataFrame, topic: str) -> pd.DataFrame:
    return key_points[key_points["topic"].str.casefold().isin(["", topic.casefold()])]


def check_topics(key_points: pd.DataFrame, topics: Collection[str]) -> None:
    """Refuse codes that no question would use. A question without codes finds its own points."""
    if all(for_topic(key_points, topic).empty for topic in topics):
        topic = next(iter(topics))
        raise InputError(f"No key point has the topic {topic!r}. Fix or drop their topic column.")
