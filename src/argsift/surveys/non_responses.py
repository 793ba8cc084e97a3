"""Rows that an export holds although they are nobody's response, or were thrown out."""

import re

from argsift.documents.sheets import Sheet

PREVIEW = "Qualtrics marks it as a preview, a test or spam"
REJECTED = "a moderator rejected it"

# Status is a sum of flags, of which 1 is a preview, 2 a test and 8 spam.
QUALTRICS_STATUS = re.compile(r"1|2|8|9|12|17|.*\b(?:preview|test|spam)\b.*", re.IGNORECASE)
QUALTRICS_MARKS = ("ResponseId", "StartDate", "RecordedDate", "DistributionChannel")


def non_responses(sheet: Sheet) -> dict[int, str]:
    """Return the reason for each row that must not be counted."""
    reasons: dict[int, str] = {}
    if status := _qualtrics_status(sheet):
        cells = sheet.cells[status].str.strip()
        reasons |= dict.fromkeys(cells.index[cells.str.fullmatch(QUALTRICS_STATUS)], PREVIEW)
    if moderated := sheet.find("moderated"):  # Polis
        cells = sheet.cells[moderated].str.strip()
        reasons |= dict.fromkeys(cells.index[cells == "-1"], REJECTED)
    return reasons


def _qualtrics_status(sheet: Sheet) -> str | None:
    """Return the column of response types. Another tool's "Status" may well hold a 1."""
    status = sheet.find("Status")
    if status == "Response Type":
        return status
    # Without the row of questions, only the codes' spelling shows that it is Qualtrics.
    codes = {*sheet.cells.columns, *sheet.other_names.values()}
    return status if codes.intersection(QUALTRICS_MARKS) else None
