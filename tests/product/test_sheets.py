"""Tables as users save them."""

import csv
import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift import InputError
from argsift.documents.sheets import Sheet, read_sheet
from argsift.storage.safe_csv import write_csv
from argsift.surveys.columns import choose_text_column

HEADER = ["id", "comment"]
ROWS = [
    ["007", "It’s naïve; café trade, “gone”.\nSo sad."],
    ["08", "NA"],
    ["9", "None"],
    ["1e3", "1.50"],
]


def delimited(rows, delimiter=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue()


def read(tmp_path, content, name="in.csv", known=HEADER, **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_sheet(tmp_path / name, known, **options)


def cells(sheet):
    return pd.concat(map(sheet.column, HEADER), axis=1).to_numpy().tolist()


CLEAN = delimited([HEADER, *ROWS])
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FORMS = {
    "semicolons.csv": delimited([HEADER, *ROWS], ";"),
    "tabs.TSV": delimited([HEADER, *ROWS], "\t"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.csv": CLEAN.encode("cp1252"),
    "wide.csv": CLEAN.encode("utf-16"),
    "mac.csv": delimited([HEADER, *ROWS], lineterminator="\r", quoting=csv.QUOTE_ALL),
    "trailing.csv": delimited([HEADER, *([*row, "", ""] for row in ROWS)]),
    "title.csv": delimited([["Comments"], [], ["Exported", "May"], HEADER, *ROWS, []]),
    "padded title.csv": delimited([["Survey, May", ""], HEADER, *ROWS], ";"),
    "wide preamble.csv": delimited([["Survey"], ["Exported", "3 May", "v2"], HEADER, *ROWS]),
    "nested.JSON": json.dumps({"id": "s1", "data": {"rows": RECORDS}}),
    "hint.csv": "sep=;\n" + delimited([HEADER, *ROWS], ";"),
    "case.csv": delimited([[" ID", "Comment "], *ROWS]),
    "list.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"count": 4, "data": RECORDS}),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "table.parquet": pd.DataFrame(RECORDS).to_parquet(),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_reads_as_the_clean_one(tmp_path, name):
    assert cells(read(tmp_path, FORMS[name], name)) == ROWS


@given(
    st.lists(
        st.text("ab ,;\t|\"\n'é.", min_size=1).map(lambda text: "x" + text), min_size=1, max_size=6
    ),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_any_cells_come_back_unchanged(tmp_path_factory, texts, delimiter, with_ids):
    texts = [text.replace("\t", "") if delimiter == "\t" else text for text in texts]
    rows = [[str(number)] * with_ids + [text] for number, text in enumerate(texts)]
    content = delimited([HEADER[not with_ids :], *rows], delimiter)
    assert read(tmp_path_factory.getbasetemp(), content).column("comment").tolist() == texts


@pytest.mark.parametrize("header", ["comment", "Q1"])
def test_one_column_keeps_its_unquoted_commas(tmp_path, header):
    lines = ["Too loud, too late", "Fine; good", "No, no, no"]
    assert read(tmp_path, "\n".join([header, *lines])).column(header).tolist() == lines


@pytest.mark.parametrize(
    ("content", "header", "rows"),
    [
        ("Type,View\nObjection,No.\nComment,Slow buses\nSupport,Yes.", ["Type", "View"], 3),
        ("Q1\nToo loud.\nComment\nFine.", ["Q1"], 3),
        ("Comments\nRef,View\n1,Too loud.", ["Ref", "View"], 1),
        ("Comment,\nRef,View\n1,Too loud.", ["Ref", "View"], 1),
        ("Survey\ncomment\nToo loud.", ["comment"], 1),
        ("comment\nToo loud, too late\nBad, very bad", ["comment"], 2),
        ('comment\nToo loud,\n"Bad, very bad",', ["comment"], 2),
    ],
)
def test_a_row_is_not_taken_for_the_header_nor_a_title_either(tmp_path, content, header, rows):
    table = read(tmp_path, content, known=["comment", "comments"]).cells
    assert (list(table), len(table)) == (header, rows)


def test_a_lone_json_object_is_one_row(tmp_path):
    sheet = read(tmp_path, '{"id": 1, "comment": "No.", "tags": ["a", "b"]}', "in.json")
    assert cells(sheet) == [["1", "No."]]


def test_tabs_with_no_quoting_keep_stray_quotation_marks(tmp_path):
    assert cells(read(tmp_path, 'id\tcomment\n1\t"Great" plan\n2\t"Open\n')) == [
        ["1", '"Great" plan'],
        ["2", '"Open'],
    ]


def test_json_numbers_keep_their_spelling(tmp_path):
    sheet = read(
        tmp_path, '[{"id": 12345678901234567890, "comment": 1.50}, {"comment": null}]', "in.json"
    )
    assert cells(sheet) == [["12345678901234567890", "1.50"], ["", ""]]


def test_a_workbook_names_the_sheets_it_passes_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    for row in [["Survey"], HEADER, *ROWS, [12, "x"]]:
        (book["May"] if "May" in book else book.create_sheet("May")).append(row)
    book.save(tmp_path / "in.xlsx")
    sheet = read_sheet(tmp_path / "in.xlsx", HEADER)
    assert cells(sheet) == [*ROWS, ["12", "x"]]
    assert "sheet 'Sheet' was not read" in sheet.notes[-1]
    book.copy_worksheet(book["May"])
    book.save(tmp_path / "in.xlsx")
    with pytest.raises(InputError, match="--sheet"):
        read_sheet(tmp_path / "in.xlsx", HEADER)
    assert len(read_sheet(tmp_path / "in.xlsx", HEADER, "may copy").cells) == 5


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "", "is empty"),
        ("in.csv", "\n \n", "is empty"),
        ("in.csv", b"\x00\x01\x02", "is not text"),
        (
            "in.csv",
            "id,comment\n1,ok\n2,too loud, too late\n",
            "row 2: 3 cells, but the header has 2",
        ),
        ("in.csv", 'id,comment\n1,ok\n2,"open\n3,lost\n', "line 3: a quotation mark opens"),
        ("in.tsv", 'id\tcomment\n1\t"Safe\n2\tOnly 6"\n', "swallow the rows"),
        ("in.json", "[[1, 2]]", "lists within a list"),
        ("in.json", '[{"a": 1},', "cannot be read as JSON"),
        ("in.xlsx", "not a workbook", "cannot be read as XLSX"),
        ("in.parquet", "not a table", "cannot be read as PARQUET"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, name)


def test_the_size_limit_counts_what_a_file_unpacks_to(tmp_path, monkeypatch):
    monkeypatch.setattr("argsift.documents.limits.MAX_MEGABYTES", 1)
    with zipfile.ZipFile(tmp_path / "in.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 3_000_000)
    with pytest.raises(InputError, match="holds 3 MB; the limit is 1 MB"):
        read_sheet(tmp_path / "in.xlsx", HEADER)


PROSE = [
    "The buses never come on time here",
    "We would lose all of our trade",
    "It is too loud at night",
]


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ({"n": "123", "Why?": PROSE}, "Why?"),
        ({"comment": ["No", "Too costly", "Fine"], "address": PROSE}, None),
        ({"question": [PROSE[0]] * 3, "q1": PROSE}, "q1"),
        ({"title": PROSE, "Comment": PROSE}, "Comment"),
        ({"n": "123", "comments": ["No comment"] * 3}, "comments"),
        ({"q1": PROSE, "q2": PROSE}, None),
    ],
)
def test_the_text_column_is_chosen_only_when_obvious(columns, chosen):
    sheet = Sheet.from_frame(
        "in", pd.DataFrame({name: list(cells) for name, cells in columns.items()})
    )
    if chosen:
        assert choose_text_column(sheet, []) == chosen
    else:
        with pytest.raises(InputError, match="--text-column. Its columns are: '"):
            choose_text_column(sheet, [])


def test_written_text_cannot_run_as_a_formula(tmp_path):
    texts = ["=1+1", " @SUM(A1)", "-cmd", "+x", "-1", "é"]
    write_csv(
        tmp_path / "out.csv", pd.DataFrame({"=h": texts, "n": pd.array([1] + [None] * 5, "Int64")})
    )
    written = (tmp_path / "out.csv").read_bytes().decode().split("\r\n")
    assert written == ["\ufeff'=h,n", "'=1+1,1", "' @SUM(A1),", "'-cmd,", "'+x,", "-1,", "é,", ""]
