"""Reading a user's own list of key points."""

from pathlib import Path

import pandas as pd

from argsift.documents.columns import choose_text_column
from argsift.documents.header import name_key
from argsift.documents.prose import read_prose
from argsift.documents.sentences import MARKER
from argsift.documents.sheets import TABLE_FORMATS, Sheet, read_sheet
from argsift.errors import InputError
from argsift.stances import CON, PRO

MAX_KEY_POINTS = 1_000
HEADERS = ["keypoint", "keypoints", "point", "points", "text"]
SIDES = {PRO: PRO, "for": PRO, "1": PRO, CON: CON, "against": CON, "-1": CON, "": ""}


def read_key_points(source: Path | pd.DataFrame) -> pd.DataFrame:
    """`text`, `stance` and `topic`; a blank one of the last two means any."""
    if isinstance(source, pd.DataFrame):
        sheet = Sheet.from_frame("the key points", source)
    elif source.suffix.lower() in TABLE_FORMATS:
        sheet = read_sheet(source, [*HEADERS, "stance", "topic"])
    else:
        lines = read_prose(source)[0].splitlines()
        points = [line[found.end() :] if (found := MARKER.match(line)) else line for line in lines]
        sheet = Sheet.from_frame(str(source), pd.DataFrame({"key_point": points}))
    text = next(filter(None, map(sheet.find, HEADERS)), None) or choose_text_column(
        sheet, ["stance", "topic"]
    )
    if len(sheet.cells.columns) == 1 and name_key(text) not in HEADERS:
        raise InputError(f"{sheet.name} needs the header `key_point` above {text!r}.")
    rows = pd.DataFrame({"text": sheet.column(text).str.strip()})
    for name in ("stance", "topic"):
        rows[name] = sheet.column(name).str.strip() if sheet.find(name) else ""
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


def for_topic(key_points: pd.DataFrame, topic: str) -> pd.DataFrame:
    own = key_points[key_points["topic"].str.casefold().isin(["", topic.casefold()])]
    if own.empty:
        raise InputError(f"No key point has the topic {topic!r}. Fix or drop their topic column.")
    return own
