"""E-mail, SPSS, regulations.gov, attachments, and what a spreadsheet hides."""

import base64
import json
import mailbox
import random
from email.message import EmailMessage

import pandas as pd
import pyreadstat
import pytest
import xlwt

from argsift import InputError
from argsift.documents.not_language import without_encoded_data
from argsift.documents.opening import parsing
from argsift.documents.prose import read_prose
from argsift.documents.sheets import HIDDEN, read_sheet
from argsift.surveys.attachments import Attachments
from tests.product.reading import EXPORTS
from tests.product.test_exports import AIR, SHOPS, workbook

NAMES = ["id", "comment"]
QUOTED = "On 3 May 2026, Roads team wrote:\n> Tell us what you think.\n"


def message(body, subject="Re: High Street", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "jo@example.org", subject
    mail.set_content(body, **options)
    return mail


def read_message(tmp_path, mail):
    (tmp_path / "a.eml").write_bytes(bytes(mail))
    return read_prose(tmp_path / "a.eml")


@pytest.mark.parametrize(
    "body",
    [
        f"{AIR}\n\nKind regards,\nJo Cole\n01632 960000\n\n{QUOTED}",
        f"{AIR}\n\n-- \nJo Cole",
        f"{AIR}\n\nSent from my phone",
        f"{QUOTED}\n{AIR}",
        f"{AIR}\n\nFrom: Roads team\nSent: 3 May\nTo: Jo\nSubject: Plan\n\nTell us what you think.",
    ],
    ids=range(5),
)
def test_a_message_has_no_signature_and_no_quoted_reply(tmp_path, body):
    assert read_message(tmp_path, message(body)) == (AIR, [])


def test_thanks_and_a_list_are_no_signature(tmp_path):
    body = f"Dear team,\nThank you, but I object to the plan.\n- noise\n- fumes\n{AIR}"
    assert read_message(tmp_path, message(f"{body}\nThanks,\nJo"))[0] == body


@pytest.mark.parametrize("remark", ["", "For the file.\n\n"])
def test_a_forwarded_response_is_read(tmp_path, remark):
    body = f"{remark}----- Forwarded message -----\nFrom: Jo\nDate: 3 May\nSubject: Plan\n\n{AIR}"
    assert read_message(tmp_path, message(body, "Fwd: Plan"))[0] == remark + AIR


def test_a_message_in_html_with_attachments(tmp_path):
    mail = message("<p>Zła <b>decyzja</b>.</p>", subtype="html", charset="iso-8859-2")
    mail.add_attachment(SHOPS, filename="letter.txt")
    mail.add_attachment(b"x", "application", "zip", filename="plans.zip")
    mail.add_attachment(b"x", "application", "pdf", filename="broken.pdf")
    text, notes = read_message(tmp_path, mail)
    assert text == f"Zła decyzja.\n\n{SHOPS}"
    assert "'plans.zip' was not read" in notes[0]
    assert "a.eml, 'broken.pdf' cannot be read as PDF" in notes[1]


def test_an_outlook_message():
    assert read_prose(EXPORTS / "reply.msg") == (SHOPS, [])


def test_a_mailbox_is_a_table_of_messages(tmp_path):
    texts = [AIR, "From June the shops will suffer."]
    box = mailbox.mbox(tmp_path / "a.mbox")
    for text in texts:
        box.add(message(f"{text}\n\n{QUOTED}"))
    box.close()
    assert list(read_sheet(tmp_path / "a.mbox", NAMES).cells["text"]) == texts


def test_spss_gives_labels_in_their_order_and_no_missing_values(tmp_path):
    pyreadstat.write_sav(
        pd.DataFrame({"id": [1, 2, 3], "q1": [3, 1, 9], "q2": [AIR, SHOPS, ""]}),
        tmp_path / "a.sav",
        column_labels={"q1": "Should it close?", "q2": "Why?"},
        variable_value_labels={"q1": {3: "Agree", 1: "Disagree", 2: "Unsure", 9: "Not asked"}},
        missing_ranges={"q1": [9]},
    )
    sheet = read_sheet(tmp_path / "a.sav", NAMES)
    assert sheet.cells.to_dict("list") == {
        "id": ["1", "2", "3"],
        "Should it close?": ["Agree", "Disagree", ""],
        "Why?": [AIR, SHOPS, ""],
    }
    assert sheet.scales == {"Should it close?": ["Disagree", "Unsure", "Agree"]}
    assert sheet.header("Q2") == "Why?"


@pytest.mark.parametrize("is_list", [False, True])
def test_regulations_gov_json(tmp_path, is_list):
    fields = {"comment": AIR, "displayProperties": [{"tooltip": "The number of pages it has"}]}
    item = {"id": "AB-1-0002", "type": "comments", "attributes": fields}
    included = [{"id": "0900", "attributes": {"title": "A letter from the club"}}]
    content = {"data": [item] if is_list else item, "included": included}
    (tmp_path / "a.json").write_text(json.dumps(content))
    sheet = read_sheet(tmp_path / "a.json", NAMES)
    assert sheet.cells.to_dict("records") == [{"id": "AB-1-0002", "comment": AIR}]
    assert sheet.header("attributes.comment") == "comment"


@pytest.mark.parametrize(
    ("content", "rows"),
    [({"comments": [], "meta": {"page": 3}}, 0), ({"comment": "No", "tags": []}, 1)],
)
def test_an_empty_list_is_no_row(tmp_path, content, rows):
    (tmp_path / "a.json").write_text(json.dumps(content))
    assert len(read_sheet(tmp_path / "a.json", NAMES).cells) == rows


@pytest.mark.parametrize(
    "content",
    [
        f"<html><table><tr><th>id<th>comment<tr><td>07<td><b>{AIR}</b></table>",
        f"id\tcomment\n07\t{AIR}",
    ],
)
def test_text_that_is_named_as_a_workbook(tmp_path, content):
    (tmp_path / "a.xls").write_text(content)
    assert read_sheet(tmp_path / "a.xls", NAMES).cells.to_numpy().tolist() == [["07", AIR]]


def test_hidden_rows_are_the_users_choice(tmp_path):
    def hide(book):
        for row in (1, 4, 9):
            book.active.row_dimensions[row].hidden = True

    path = workbook(tmp_path / "a.xlsx", [["Title"], NAMES, [1, AIR], [2, SHOPS]], hide)
    with pytest.raises(InputError, match=r"\(1 of 2, from row 4\).*--hidden-rows read"):
        read_sheet(path, NAMES, hidden_rows="ask")
    with pytest.raises(InputError, match="Show them or delete them"):
        read_sheet(path, NAMES)
    assert list(read_sheet(path, NAMES, hidden_rows="read").cells["comment"]) == [AIR, SHOPS]
    shown = read_sheet(path, NAMES, hidden_rows="skip")
    assert (list(shown.cells["comment"]), shown.left_out) == ([AIR], {2: HIDDEN})


def test_an_old_workbook_shows_its_hidden_rows_errors_and_merges(tmp_path):
    book, path = xlwt.Workbook(), tmp_path / "a.xls"
    sheet = book.add_sheet("Replies")
    for row, cells in enumerate([NAMES, [1, AIR], [2, SHOPS], [3], [4], [5]]):
        for column, cell in enumerate(cells, start=1):
            sheet.write(row, column, cell)
    sheet.row(2).hidden = True
    sheet.row(3).set_cell_error(2, "#NAME?")
    sheet.write_merge(4, 5, 2, 2, "No")
    book.save(path)
    with pytest.raises(InputError, match=r"\(1 of 5, from row 3\)"):
        read_sheet(path, NAMES, hidden_rows="ask")
    shown = read_sheet(path, NAMES, hidden_rows="skip")
    assert list(shown.cells["comment"]) == [AIR, "#NAME?", "No", "No"]
    assert shown.merged == {(5, "comment")}


def test_a_sparse_sheet_has_no_escapes(tmp_path):
    def add_stray(book):
        book.active["XFD3000"] = "x"

    path = workbook(tmp_path / "a.xlsx", [NAMES, [1, "One_x000D_\nTwo"]], add_stray)
    assert read_sheet(path, NAMES).cells["comment"][1] == "One\r\nTwo"


def test_an_error_whose_formula_holds_a_hash():
    from argsift.documents.workbook_layout import ERROR_CELL

    xml = b'<c r="A2" t="e"/><c r="B2" t="e"><f>-#1 is bad</f><v>#NAME?</v></c>'
    assert ERROR_CELL.findall(xml) == [(b"B", b"2", b"#NAME?")]


def test_a_panic_in_a_parser_is_a_message(tmp_path):
    class PanicException(BaseException):
        pass

    with pytest.raises(InputError, match="cannot be read as XLS"), parsing(tmp_path / "a.xls"):
        raise PanicException


def test_long_names_are_listed_where_they_differ(tmp_path):
    start = "How much does each of these services matter to you and to those you live with? " * 2
    (tmp_path / "a.csv").write_text(f"id,{start}Loans,{start}Events\n1,2,3")
    with pytest.raises(InputError, match="'How much.*Loans', 'How much.*Events'"):
        read_sheet(tmp_path / "a.csv", NAMES).header("How much")


def test_attachments_are_found_by_name_or_id_and_never_outside(tmp_path):
    rows = [
        "AB-1-2,I object.,",
        "AB-1-3,See attached,https://example.org/AB-1-3/attachment_1.pdf",
        "7,Please see Club letter.pdf,",
        "8,I object too.,Club%20letter.pdf",
        "9,Fine.,plan.docx",
        "10,See attached,../outside.txt",
        "11,See attached,",
        "12,No.,",
    ]
    files = {
        "AB-1-2_attachment_1.pdf": 1,
        "AB-1-3/attachment_1.pdf": 2,
        "AB-1-20.pdf": None,
        "Club letter.pdf": 4,
        "uploads/Plan.docx": 5,
        "../outside.txt": None,
        "11 notes.txt": 7,
        "12 ways to travel.pdf": None,
    }
    for name in files:
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).touch()
    (tmp_path / "in/a.csv").write_text("\n".join(["id,comment,Attachment Files", *rows]))
    found = Attachments().of(read_sheet(tmp_path / "in/a.csv", NAMES), "id", pointing=[2, 6, 7])
    assert found == {row: [tmp_path / "in" / name] for name, row in files.items() if row}


DATA = random.Random(0).randbytes(30_000)


@pytest.mark.parametrize(
    "data",
    [base64.b64encode(DATA).decode(), base64.encodebytes(DATA).decode(), DATA.hex(" ")],
    ids=["one line", "wrapped", "hexadecimal"],
)
def test_data_is_set_aside_and_the_words_around_it_stay(tmp_path, data):
    assert without_encoded_data(f"{AIR}\n{data}\n{SHOPS}").split() == f"{AIR} {SHOPS}".split()
    (tmp_path / "a.txt").write_text(data)
    with pytest.raises(InputError, match="not language"):
        read_prose(tmp_path / "a.txt")


@pytest.mark.parametrize(
    "text", ["It costs £1,200 on the A40; see x.org/1. ", "这个计划不好", "ไม่ดี1"]
)
def test_long_text_in_any_script_is_language(text):
    assert without_encoded_data(text * 500) == text * 500
