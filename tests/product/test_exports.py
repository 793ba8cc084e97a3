"""Tables as survey tools, spreadsheets and programs export them."""

import csv
import json
import zipfile

import openpyxl
import pandas as pd
import pytest

from argsift import InputError
from argsift.surveys import placeholders as answers
from tests.product.reading import EXPORTS, collect, notes, reasons, sentences, texts

AIR, SHOPS = "The air would be much cleaner.", "Shops will lose all their trade."
QUESTION = "Should the library stay open until nine?"
WHY = "Please tell us why you think so."


def workbook(path, rows, change=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if change:
        change(book)
    book.save(path)
    return path


def rows_of(name):
    return list(csv.reader((EXPORTS / name).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("name", "column", "header", "first_id", "shown_row"),
    [
        ("qualtrics.csv", None, WHY, "R_001", 4),
        ("qualtrics.csv", "q2", WHY, "R_001", 4),
        ("qualtrics.csv", "Please tell", WHY, "R_001", 4),
        ("qualtrics_legacy.csv", "Q2", WHY, "R_001", 3),
        ("surveymonkey.csv", None, "Why do you say that?", "11400000000", 3),
    ],
)
def test_a_header_of_several_rows(name, column, header, first_id, shown_row):
    found = collect(EXPORTS / name, text_column=column, position_column="Should")
    first = found.texts[0]
    assert (len(found.texts), found.skipped) == (6, [])
    assert (first.id, first.header, first.closed_answer) == (first_id, header, "pro")
    assert first.row + found.row_offsets[first.source] == shown_row
    assert found.plan.by_header()[header].explains == QUESTION


def test_qualtrics_as_a_workbook_double_spaced_or_pasted_twice(tmp_path):
    rows, content = rows_of("qualtrics.csv"), (EXPORTS / "qualtrics.csv").read_bytes()
    expected = texts(collect(EXPORTS / "qualtrics.csv"))
    assert texts(collect(workbook(tmp_path / "a.xlsx", rows[:2] + rows[3:]))) == expected
    assert texts(collect(tmp_path / "a.csv", content.replace(b"\r\n", b"\r\r\n"))) == expected
    assert texts(collect(tmp_path / "a.csv", content * 2)) == expected * 2


def test_qualtrics_questions_of_one_wording_stay_apart(tmp_path):
    content = (
        f"StartDate,Status,Q1,Q2\nStart Date,Response Type,Why?,Why?\n2026,IP Address,{AIR},{SHOPS}"
    )
    found = collect(tmp_path / "a.csv", content, text_column=["Q1", "Q2"])
    assert [text.header for text in found.texts] == ["Q1 Why?", "Q2 Why?"]


def test_a_surveymonkey_question_of_several_columns(tmp_path):
    content = (
        "Respondent ID,Collector ID,How do you travel?,,\n,,Bus,Car,Other (please specify)\n"
        f"1,4,Bus,,{AIR}"
    )
    found = collect(tmp_path / "a.csv", content, group_by="How do you travel?")
    assert found.texts[0].header == "How do you travel? - Other (please specify)"
    assert (texts(found), found.texts[0].groups) == ([AIR], ("Bus",))


@pytest.mark.parametrize(
    ("content", "column"),
    [
        (f",comment\n0,{AIR}\n1,{SHOPS}", "comment"),
        (f",Your view\nann,{AIR[:-1]}\nbob,{SHOPS[:-1]}", None),
        (f"Ref,,Details\n1,Comment,{AIR[:-1]}\n2,Support,{SHOPS[:-1]}", None),
        (f"{AIR}\n{SHOPS}", None),
        (f"{AIR}\n{SHOPS}", "comment"),
        (f"1,{AIR[:-1]}\n2,{SHOPS}", None),
        (f"Responses\n1,Comment,{AIR}\n2,Support,{SHOPS}", None),
        (f"{WHY}\n{AIR}\n{SHOPS}", None),
        (f"The street should close.\n{AIR}\n{SHOPS}", "The street"),
        (f"Export\nQ3 Why is that?\n{AIR}\n{SHOPS}", "Q3"),
        (f"Timestamp,The street should close.\n3/1/2026 9:00,{AIR}\n3/2/2026 9:10,{SHOPS}", None),
        (f'Id,Email,"Why\xa0is that?\n"\n1,anonymous,{AIR}\n2,anonymous,{SHOPS}', "Why is"),
        (f"```csv\nRef,View\n1,{AIR}\n2,{SHOPS}\n```", None),
        (f"id,response,why\n1,Yes,{AIR}\n2,No,{SHOPS}", None),
    ],
)
def test_no_comment_is_lost_to_the_header_and_no_header_counted(tmp_path, content, column):
    found = collect(tmp_path / "a.csv", content, text_column=column)
    assert [text.rstrip(".") for text in texts(found)] == [AIR[:-1], SHOPS[:-1]]
    for text in found.texts:
        shown = list(csv.reader(content.splitlines(keepends=True)))
        assert text.text in shown[text.row + found.row_offsets[text.source] - 1]


def test_short_reasons_outrank_a_yes_or_no(tmp_path):
    found = collect(tmp_path / "a.csv", "id,response,why\n1,Yes,Cleaner air\n2,No,Bad for shops")
    assert texts(found) == ["Cleaner air", "Bad for shops"]
    with pytest.raises(InputError, match="--text-column"):
        collect(tmp_path / "a.csv", "name,response,town\nAnn,Yes,Ely\nBob,No,Bath")


def test_a_late_separator_in_a_lone_column_is_text(tmp_path):
    lines = ["Too loud, too late"] * 400 + ["Loud; late"]
    assert texts(collect(tmp_path / "a.csv", "\n".join(["comment", *lines]))) == lines


def test_an_unquoted_line_break_is_noted(tmp_path):
    found = collect(
        tmp_path / "a.csv", f"id,comment,who\n1,{AIR}\nand quieter,Resident\n2,No,Trader"
    )
    assert "row 1, 2: fewer cells than the header's 3" in notes(found)


def test_placeholders_are_skipped_with_their_reasons():
    found = collect(EXPORTS / "placeholders.csv")
    assert texts(found)[6:] == ["Don't know"] * 2
    assert [reasons(found).get(row) for row in range(7, 16)] == [
        *[answers.NO_ANSWER] * 5,
        *(None, answers.ATTACHED, answers.ELSEWHERE, "blank text"),
    ]


@pytest.mark.parametrize(
    "cell",
    ["None", "No", "Nothing", "👍", "+1", "0", "Not applicable to buses", "See attached: I object"],
)
def test_a_short_answer_is_an_answer(cell):
    assert answers.reason_to_skip(cell) is None


def test_a_closed_answer_with_no_text_is_counted_apart(tmp_path):
    content = f"view,comment\nAgree,\nAgree,Not Answered\nNot Answered,\n,n/a\nAgree,{AIR}"
    assert list(reasons(collect(tmp_path / "a.csv", content, position_column="view")).values()) == [
        *[answers.CLOSED_ONLY] * 2,
        *(answers.BLANK, answers.NO_ANSWER),
    ]


def test_html_in_cells_reads_as_a_browser_shows_it():
    found = collect(EXPORTS / "html_in_cells.csv")
    assert found.texts[0].id == "X-0"
    assert sentences(found)[:3] == [
        "I have read the plan.",
        "A later closing time would let shift workers use the library after work",
        "That's my view & my family’s.",
    ]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("If income is <average the fee hurts, and rents >1000 make it worse.", None),
        ("Cars <a lot of them> park here; see x.org/?a&copy=1 for R&D;", None),
        ("<script>alert(1)</script> is what I typed", None),
        ("<p>If pay is <average, rents >1000 hurt</p>", "If pay is <average, rents >1000 hurt"),
        ("<b>No</b>\n&lt;br&gt; &amp;amp;", "No\n<br> &amp;"),
        ("<ul><li>Cost<li>Noise</ul>", "Cost\n\nNoise"),
    ],
)
def test_only_markup_is_taken_out_of_a_cell(tmp_path, cell, shown):
    assert texts(collect(tmp_path / "a.json", json.dumps([cell]))) == [shown or cell]


def test_a_document_id_that_rows_share_is_not_their_id(tmp_path):
    found = collect(tmp_path / "a.csv", f"Document ID,comment\nd,{AIR}\nd,{SHOPS}")
    assert [text.id for text in found.texts] == [None, None]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("„groß“ café’s £££££ ……", "cp1252"),
        ("I don’t agree with the plan.", "cp1252"),
        ("It costs £5 to park here.", "cp1252"),
        ("La fermeture gênerait les commerçants du marché.", "cp1252"),
        ("Zamknięcie ulicy zaszkodzi małym sklepom i właścicielom.", "cp1250"),
        ("Zamknięcie ulicy zaszkodzi małym sklepom i właścicielom.", "iso8859-2"),
        ("Uzavření ulice poškodí malé obchody a řidiče.", "cp1250"),
        ("Az utca lezárása árt a kis üzleteknek és a vevőknek.", "cp1250"),
        ("Sokağın kapatılması küçük dükkânlara zarar verir.", "cp1254"),
        ("Это слишком дорого", "cp1251"),
        ("駐車料金が高すぎると思います。商店街のお客さんが減ってしまいます。", "cp932"),
    ],
)
def test_an_encoding_is_recognised_and_noted(tmp_path, text, encoding):
    for name, header in [("a.csv", "comment\n"), ("a.txt", "")]:
        found = collect(tmp_path / name, (header + text).encode(encoding))
        assert texts(found) == [text]
        assert "is not UTF-8 and was read as" in notes(found)


FOREIGN = {
    "La fermeture gênerait les commerçants du marché.": "cp1252",
    "Die Straße würde für Geschäfte teuer.": "mac-roman",
    "Zamknięcie ulicy zaszkodzi małym sklepom i właścicielom.": "cp1250",
    "Bu plana karşıyım.": "cp1254",
    "Я против.": "cp1251",
    "סגירת הרחוב תפגע בחנויות": "cp1255",
    "駐車料金が高すぎると思います。": "cp932",
}


@pytest.mark.parametrize(("text", "encoding"), FOREIGN.items())
def test_one_foreign_sentence_among_many_in_english(tmp_path, text, encoding):
    rows = [*[AIR, "I don’t agree."] * 500, text]
    content = "\r\n".join(["comment", *rows]).encode(encoding)
    assert texts(collect(tmp_path / "a.csv", content)) == rows


@pytest.mark.parametrize("text", [*FOREIGN, "I don’t agree."])
@pytest.mark.parametrize("stray", [b"\x92", b"\xe9"])
def test_a_stray_byte_in_utf_8_is_refused_with_its_line(tmp_path, text, stray):
    content = f"comment\n{text}\nThe caf".encode() + stray + b" would close.\n"
    with pytest.raises(InputError, match="line 3: the byte .* not valid UTF-8.*--encoding"):
        collect(tmp_path / "a.csv", content)


def test_rows_in_utf_8_that_were_added_to_a_windows_file_are_refused(tmp_path):
    content = ("comment\n" + "A café, I’d say.\n" * 9).encode("cp1252") + "I don’t.".encode()
    with pytest.raises(InputError, match="line 2: the byte 0xE9"):
        collect(tmp_path / "a.csv", content)


def test_an_unclear_encoding_is_refused_with_both_readings(tmp_path):
    content = f"comment\n{AIR}\nI moved here from Łódź last year.".encode("cp1250")
    with pytest.raises(InputError, match="cp1252 if it says .*£ódŸ.*cp1250 if it says .*Łódź"):
        collect(tmp_path / "a.csv", content)


@pytest.mark.parametrize("control", ["\0", "\x1b[0m"])
def test_one_control_character_does_not_make_a_file_binary(tmp_path, control):
    content = "\n".join(["comment", *[AIR] * 20, SHOPS + control])
    assert len(texts(collect(tmp_path / "a.csv", content))) == 21


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-16", "utf-32"])
def test_a_wide_encoding_needs_no_name(tmp_path, encoding):
    rows = [AIR, "The café would close.", SHOPS]
    content = "\r\n".join(["comment", *rows]).encode(encoding)
    assert texts(collect(tmp_path / "a.csv", content)) == rows


def test_a_column_of_groups_is_not_taken_for_the_missing_comments(tmp_path):
    with pytest.raises(InputError, match="Which column .* holds the text"):
        collect(tmp_path / "a.csv", "id,respondent\n1,Resident\n2,Business owner")


def test_a_named_encoding_is_used_unless_the_file_has_a_byte_order_mark(tmp_path):
    for saved_as in ("cp850", "utf-8-sig", "utf-16"):
        found = collect(tmp_path / "a.csv", "comment\nStraße".encode(saved_as), encoding="cp850")
        assert (texts(found), found.notes) == (["Straße"], [])
    with pytest.raises(InputError, match="'latin-99' is not an encoding"):
        collect(tmp_path / "a.csv", "comment\nNo", encoding="latin-99")


def test_a_byte_that_does_not_fit_the_named_encoding_is_refused_with_its_line(tmp_path):
    content = "comment\r\nA café\r\nIt costs ".encode() + b"\xa35"
    with pytest.raises(
        InputError, match="line 3: the byte 0xA3 after .*It costs ' is not valid UTF-8"
    ):
        collect(tmp_path / "a.csv", content, encoding="utf-8")


@pytest.mark.parametrize(
    "value",
    [
        [{"id": 1, "comments": [AIR, SHOPS]}],
        [{"id": 1, "replies": [{"id": 2, "text": AIR}, {"id": 3, "text": SHOPS}]}],
        {"data": [{"attributes": {"comment": text}} for text in (AIR, SHOPS)]},
        {"comment": {"0": AIR, "1": SHOPS}},
        {"0": {"comment": AIR}, "1": {"comment": SHOPS}},
    ],
)
def test_nested_values_give_their_strings(tmp_path, value):
    found = collect(tmp_path / "a.json", json.dumps(value))
    assert (sentences(found), found.row_offsets) == ([AIR, SHOPS], {})
    if isinstance(value, list):
        pd.DataFrame(value).to_parquet(tmp_path / "a.parquet")
        assert sentences(collect(tmp_path / "a.parquet")) == [AIR, SHOPS]


def test_a_posts_own_text_is_noted(tmp_path):
    found = collect(tmp_path / "a.json", json.dumps({"text": AIR, "comments": [{"text": SHOPS}]}))
    assert texts(found) == [SHOPS]
    assert "'text', beside the list of rows, holds text and was not read" in notes(found)


def test_bytes_are_text_or_noted(tmp_path):
    pd.DataFrame({"text": [AIR.encode()], "photo": [b"\xff"]}).to_parquet(tmp_path / "a.parquet")
    assert texts(found := collect(tmp_path / "a.parquet")) == [AIR]
    assert "'photo' holds bytes" in notes(found)


def test_a_hidden_sheet_is_read_only_by_name(tmp_path):
    def add_hidden(book):
        sheet = book.create_sheet("Notes")
        sheet.sheet_state = "hidden"
        sheet["A1"], sheet["A2"] = "comment", SHOPS

    path = workbook(tmp_path / "a.xlsx", [["Why?"], [AIR]], add_hidden)
    assert texts(found := collect(path)) == [AIR]
    assert "hidden sheet 'Notes' was not read" in notes(found)
    assert texts(collect(path, sheet="notes")) == [SHOPS]


def xlsx_with_merges(path):
    def merge(book):
        for cells in ("B2:C2", "B4:B5", "C5:C6"):
            book.active.merge_cells(cells)

    rows = [["Title"], ["who", "comment"], ["Resident", AIR], [None, SHOPS], ["A"], ["B", "#NAME?"]]
    return workbook(path / "a.xlsx", [[], *([None, *row] for row in rows)], merge)


def ods_with_merges(path):
    def cell(text, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'  # noqa: E501

    spans, covered = 'table:number-rows-spanned="2"', "<table:covered-table-cell/>"
    error = cell("#NAME?", 'office:string-value="" calcext:value-type="error"')
    rows = [
        *("<table:table-cell/>", cell("Title"), cell("who") + cell("comment")),
        *(cell("Resident", spans) + cell(AIR), covered + cell(SHOPS, spans)),
        *(cell("A") + covered, cell("B") + error),
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "calcext")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><table:table table:name="S">{body}</table:table>'
            "</office:document-content>",
        )
    return path / "a.ods"


@pytest.mark.parametrize("write", [xlsx_with_merges, ods_with_merges])
def test_merged_and_error_cells(tmp_path, write):
    found = collect(write(tmp_path), group_by="who")
    assert [(text.text, *text.groups) for text in found.texts] == [
        (AIR, "Resident"),
        (SHOPS, "Resident"),
    ]
    assert reasons(found) == {3: answers.MERGED, 4: "the spreadsheet shows the error #NAME?"}
    assert list(found.row_offsets.values()) == [3]


def test_a_far_stray_cell_makes_no_vast_table(tmp_path):
    def add_strays(book):
        book.active["XFD30000"] = "x"
        book.active["B20000"] = SHOPS
        book.create_sheet("Other")["XFD1048576"] = "x"

    path = workbook(tmp_path / "a.xlsx", [["id", "comment"], [1, AIR]], add_strays)
    found = collect(path, sheet="Sheet")
    assert [(text.row, text.text) for text in found.texts] == [(1, AIR), (19_999, SHOPS)]
    assert found.cells[str(path)].shape == (3, 3)


def test_rows_with_keys_of_their_own_make_no_vast_table(tmp_path):
    rows = [{"comment": AIR, f"key {number}": 1} for number in range(1_100)]
    found = collect(tmp_path / "a.json", json.dumps(rows), group_by="key 7")
    assert list(found.cells[str(tmp_path / "a.json")]) == ["comment", "key 7"]
    assert "left out 1,099 keys" in notes(found)


def test_the_size_limit_counts_a_parquet_files_repeats():
    with pytest.raises(InputError, match="holds 3,000 MB; the limit is 500 MB"):
        collect(EXPORTS / "unpacks_3gb.parquet")


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_CELLS"])
@pytest.mark.parametrize(
    ("name", "row", "damage"), [("a.csv", "id,text\n", '"open'), ("a.jsonl", '{"text": 1}\n', "{")]
)
def test_a_table_is_refused_before_its_end(tmp_path, monkeypatch, limit, name, row, damage):
    monkeypatch.setattr(f"argsift.documents.limits.{limit}", 10)
    with pytest.raises(InputError, match="more than 10 (rows|cells), which is the limit"):
        collect(tmp_path / name, row * 500 + damage)
