import docx
import pandas as pd
import pytest
from matplotlib.figure import Figure

from argsift import InputError
from argsift.documents.collection import Collection
from argsift.documents.columns import Columns
from argsift.documents.prose import read_prose


def test_html_keeps_paragraphs_and_drops_code(tmp_path):
    (tmp_path / "a.html").write_text(
        "<style>p{}</style><h1>Tax</h1><p>Too <b>hi</b>gh &amp;\n bad"
        "<script>x()</script><li>One<br>Two"
    )
    assert read_prose(tmp_path / "a.html")[0] == "Tax\n\nToo high & bad\n\nOne\nTwo"


def test_docx_includes_its_tables(tmp_path):
    document = docx.Document()
    document.add_paragraph("Too ").add_run("high.")
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.save(tmp_path / "a.docx")
    assert read_prose(tmp_path / "a.docx")[0] == "Too high.\n\nIn a cell."


def test_pdf_with_text_and_without(tmp_path):
    figure = Figure()
    figure.savefig(tmp_path / "scan.pdf")
    figure.text(0.1, 0.5, "Rents are too high.")
    figure.savefig(tmp_path / "a.pdf")
    assert read_prose(tmp_path / "a.pdf")[0] == "Rents are too high."
    with pytest.raises(InputError, match="needs OCR"):
        read_prose(tmp_path / "scan.pdf")


def collect(*paths, whole_rows=False, **columns):
    collection = Collection(Columns(**columns))
    collection.add_paths(paths)
    spans = collection.split(whole_rows)
    rows = spans.join(pd.DataFrame(collection.texts), on="text_number")
    rows["text"] = [row.text[row.start : row.end] for row in rows.itertuples()]
    return collection, rows


def test_a_folder_lists_what_it_could_not_read(tmp_path):
    (tmp_path / "sub").mkdir()
    files = {
        "a.csv": "id,text\n01,One. Two.\n02, \n03,Three",
        "b.pdf": "broken",
        "c.csv": "file,author\nx,y",
        "c.png": "x",
        "sub/d.md": "# Four",
        ".hidden": "x",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    collection, rows = collect(tmp_path, tmp_path / "a.csv")
    assert rows["text"].tolist() == ["One.", "Two.", "Three", "Four"]
    assert rows["comment"].tolist() == [0, 0, 1, 2]
    assert rows[["row", "id"]].dropna().to_numpy().tolist() == [[1, "01"], [1, "01"], [3, "03"]]
    assert [(source[-5:], row) for source, row, _ in collection.skipped] == [
        ("a.csv", 2),
        ("b.pdf", None),
        ("c.csv", None),
        ("c.png", None),
        ("a.csv", None),
    ]
    with pytest.raises(InputError, match="b.pdf cannot be read as PDF"):
        collect(tmp_path / "b.pdf")


def test_the_comments_of_a_lone_document_are_its_passages(tmp_path):
    lines = [
        "Rents here are far too high already. Stop.",
        "Nobody that I know wants any of this at all.",
    ]
    (tmp_path / "a.txt").write_text("\n".join(lines))
    assert collect(tmp_path)[1]["comment"].tolist() == [0, 0, 1]
    (tmp_path / "b.txt").write_text("\n".join(lines).replace(".", "").lower())
    assert collect(tmp_path)[1]["comment"].tolist() == [0, 0, 0, 1, 1]


def test_whole_rows_of_a_document_are_its_lines(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"One. Two.\r\n\r\n Three \r\n")
    rows = collect(tmp_path / "a.txt", whole_rows=True)[1]
    assert rows[["start", "end", "text", "comment"]].to_numpy().tolist() == [
        [0, 9, "One. Two.", 0],
        [14, 19, "Three", 1],
    ]


@pytest.mark.parametrize("limit", ["MAX_SENTENCES", "MAX_CHARACTERS", "MAX_FILES"])
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(f"argsift.documents.collection.{limit}", 1)
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("One.")
    with pytest.raises(InputError, match="limit"):
        collect(tmp_path)
