"""Rows that are nobody's response, rows of one person, and names that occur in the texts."""

import pandas as pd
import pytest

from argsift.surveys import placeholders
from argsift.surveys.non_responses import PREVIEW, REJECTED
from argsift.surveys.options import MapOptions
from argsift.surveys.personal import spans_in
from argsift.surveys.reading import read

TEXTS = [f"The air would be cleaner on {day} days." for day in range(8)]


def reading(source):
    source = pd.DataFrame(source) if isinstance(source, dict) else [source]
    return read(source, MapOptions(topic="cars"))


@pytest.mark.parametrize(
    "statuses",
    [
        ["IP Address", "Survey Preview", "Imported", "Imported Spam", "Survey Test", "Offline"],
        ["0", "1", "4", "12", "17", "16"],
    ],
)
@pytest.mark.parametrize("second_row", ["Start Date,Response Type,Why?\n", ""])
def test_qualtrics_previews_tests_and_spam_are_listed_and_not_counted(
    tmp_path, statuses, second_row
):
    rows = "".join(f"2026,{status},{text}\n" for status, text in zip(statuses, TEXTS, strict=False))
    (tmp_path / "a.csv").write_text(f"StartDate,Status,Q1\n{second_row}{rows}")
    found = reading(tmp_path / "a.csv")
    assert found.comments["text"].tolist() == [TEXTS[0], TEXTS[2], TEXTS[5]]
    assert found.skipped["reason"].tolist() == [PREVIEW] * 3
    assert len(found.cells) == 3


def test_another_tools_status_drops_nobody():
    assert len(reading({"Status": ["1", "2"], "text": TEXTS[:2]}).comments) == 2


def test_polis_authors_count_once_and_rejected_statements_not_at_all():
    found = reading(
        {
            "comment-id": range(5),
            "author-id": [0, 0, 1, 2, 3],
            "moderated": [1, 1, 0, -1, 1],
            "comment-body": TEXTS[:5],
        }
    )
    assert found.comments[["id", "person"]].to_numpy().tolist() == [
        *(["0", 0], ["1", 0], ["2", 1], ["4", 2])
    ]
    assert found.skipped[["row", "reason"]].to_numpy().tolist() == [[4, REJECTED]]


def test_decidim_authors_count_once_and_a_deleted_account_is_nobody_in_particular():
    names = ["Ann Lee", "Ann Lee", "", "", "Bo Ray"]
    rows = {"id": [7, 8, 9, 10, 11], "body": TEXTS[:5], "author/id": ["9", "9", "", "", "3"]}
    found = reading(rows | {"author/name": names})
    assert found.comments["person"].tolist() == [0, 0, 1, 2, 3]
    assert list(found.cells)[2:] == ["id", "body"]


def test_the_clerk_who_entered_every_row_is_not_their_author():
    assert reading({"id": range(8), "user_id": "4", "text": TEXTS}).comments["person"].is_unique


def test_rows_whose_id_is_a_placeholder_are_different_people():
    ids = ["R1", "R1", "anonymous", "anonymous", "N/A", "N/A", "Anon.", "Anon."]
    comments = reading({"Respondent ID": ids, "text": TEXTS}).comments
    assert (comments["person"].nunique(), comments["id"].count()) == (7, 2)


def test_an_empty_id_column_gives_way_to_a_filled_one():
    rows = {"document_id": ["X-0", "X-1"], "comment": TEXTS[:2], "ID": ""}
    assert reading(rows).comments["id"].tolist() == ["X-0", "X-1"]


@pytest.mark.parametrize(
    ("reason", "cells"),
    [
        (
            placeholders.ATTACHED,
            "See attached file(s)|See atachment|Kindly see the enclosed statement."
            "|Our club's comments are in the attached document.|Please find our response attached."
            "|Please read the attached letter from the Mill Lane Allotment Society."
            "|Please refer to my attached note for full details. Thank you."
            "|I have attached a letter",
        ),
        (placeholders.REMOVED, "[deleted]|[Redacted]|<removed by moderator>|(name withheld)"),
        (
            None,
            "See attached: I object|I am attached to this library|The attached garage is ugly"
            "|See the attached photo of a road that is too narrow|Please see attached. I oppose it."
            "|Removed|The bench was removed|[redacted] is a bully|Enclosed spaces for dogs",
        ),
    ],
)
def test_only_a_whole_cell_is_a_placeholder(reason, cells):
    cells = cells.split("|")
    assert {cell: placeholders.reason_to_skip(cell) for cell in cells} == dict.fromkeys(
        cells, reason
    )


def test_an_attachment_beside_the_table_is_its_rows_response(tmp_path):
    (tmp_path / "a.csv").write_text(
        f"id,who,comment\nR1,Trader,See attached\nR2,Resident,{TEXTS[0]}\nR3,Trader,See attached\n"
    )
    (tmp_path / "R1_letter.txt").write_text("Trade would fall.")
    for source in (tmp_path, tmp_path / "a.csv"):
        found = read([source], MapOptions(topic="cars", group_by="who"))
        assert found.comments[["id", "group", "text"]].to_numpy().tolist() == [
            ["R1", "Trader", "Trade would fall."],
            ["R2", "Resident", TEXTS[0]],
        ]
        assert found.skipped[["row", "reason"]].to_numpy().tolist() == [[3, placeholders.ATTACHED]]


def test_a_cell_of_encoded_data_is_listed_and_not_read():
    found = reading({"text": [TEXTS[0], "QUJD" * 2_000]})
    assert found.skipped["reason"].tolist() == [placeholders.NOT_LANGUAGE]


def test_the_values_of_name_and_contact_columns_are_marked_in_the_texts():
    found = reading(
        {
            "First name": ["Rose", "Omar", "anonymous"],
            "Surname": ["Green", "Naylor", ""],
            "Postcode": ["AB1 2CD", "", "Ely"],
            "comment": [
                "As Mrs Green of ab12cd, I want green spaces, as does omar naylor.",
                "Rose Green is right, and so is the Green Party. Omar",
                "I write from Ely, and stay anonymous.",
            ],
        }
    )
    assert [
        [text[start:end] for start, end in spans_in(spans)]
        for text, spans in found.comments[["text", "personal_spans"]].to_numpy()
    ] == [["Green", "ab12cd", "omar naylor"], ["Rose Green", "Omar"], []]
