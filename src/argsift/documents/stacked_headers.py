"""The headers of several rows that Qualtrics and SurveyMonkey export."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from argsift.documents.header import PROMPT, Row, extent, name_key

QUALTRICS_FIELDS = {
    "startdate",
    "enddate",
    "ipaddress",
    "progress",
    "duration(inseconds)",
    "finished",
    "recordeddate",
    "responseid",
    "userlanguage",
}
QUALTRICS_CODE = re.compile(r"Q(?:ID)?\d[\w.#]*")
IMPORT_ID = re.compile(r"""\{["']ImportId["']""")
SURVEYMONKEY_KINDS = {"Response", "Open-Ended Response"}


class HeaderRows(NamedTuple):
    start: int  # its first row
    height: int
    names: list[str]  # the questions, in words
    other_names: list[str]  # the codes, or whatever else the first row holds


def survey_header(rows: Sequence[Row], found_at: int) -> HeaderRows | None:
    """`found_at` is the row that looks most like a header, which may be the second of them."""
    # Some programs put an empty row after every row.
    near = range(max(0, found_at - 2), min(len(rows), found_at + 5))
    filled = [place for place in near if extent(rows[place])]
    found = filled.index(found_at)
    for number in range(max(0, found - 1), found + 1):
        places = filled[number : number + 3]
        if len(places) < 2:
            continue
        start = places[0]
        first, second = rows[start], rows[places[1]]
        pairs = [(a.strip(), b.strip()) for a, b in zip_longest(first, second, fillvalue="")]
        codes = [code for code, _ in pairs]
        height = places[1] - start + 1
        if _has_import_ids(second):
            return HeaderRows(start, height, codes, codes)
        if _has_import_ids(rows[places[-1]]):
            return HeaderRows(start, places[-1] - start + 1, _qualtrics_names(pairs), codes)
        if _is_qualtrics(pairs):
            return HeaderRows(start, height, _qualtrics_names(pairs), codes)
        if _is_surveymonkey(pairs):
            return HeaderRows(start, height, _surveymonkey_names(pairs), codes)
    return None


def _has_import_ids(row: Row) -> bool:
    return any(map(IMPORT_ID.match, row))


def _is_qualtrics(pairs: list[tuple[str, str]]) -> bool:
    """Its workbooks, and its older files, have no row of import ids."""
    for code, wording in pairs:
        if (code, name_key(wording)) == ("V1", "responseid"):
            return True
        if name_key(code) in QUALTRICS_FIELDS and name_key(code) == name_key(wording):
            return True
    # An analyst may have deleted those columns, and kept only the questions.
    questions = [wording for code, wording in pairs if QUALTRICS_CODE.fullmatch(code)]
    return len(questions) == len(pairs) > 1 and all(map(PROMPT.search, questions))


def _qualtrics_names(pairs: list[tuple[str, str]]) -> list[str]:
    wordings = [" ".join(text.split()).removesuffix(" - Selected Choice") for _, text in pairs]
    counts = Counter(wordings)
    names = []
    for (code, _), wording in zip(pairs, wordings, strict=True):
        # Surveys ask "Why?" many times.
        names.append(f"{code} {wording}".strip() if counts[wording] > 1 else wording or code)
    return names


def _is_surveymonkey(pairs: list[tuple[str, str]]) -> bool:
    under = {name_key(name): below for name, below in pairs}
    if under.get("respondentid") == "" and "collectorid" in under:
        return True
    kinds = [below for name, below in pairs if name and below in SURVEYMONKEY_KINDS]
    return "Open-Ended Response" in kinds or (bool(kinds) and under.get("respondentid") == "")


def _surveymonkey_names(pairs: list[tuple[str, str]]) -> list[str]:
    """A question heads only the first of its columns; the row below names their parts."""
    names, question = [], ""
    for name, part in pairs:
        question = name or question
        if part in SURVEYMONKEY_KINDS or not part:
            names.append(name)
        else:
            names.append(f"{question} - {part}")
    return names
