"""Gathering comments from files and folders."""

import errno
from pathlib import Path

import pandas as pd
import pytest

from argsift import InputError
from argsift.surveys.collection import Collection
from argsift.surveys.options import PlanOptions


def collect(*paths, whole_rows=False, **columns):
    collection = Collection(options=PlanOptions(**columns))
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
        ("a.csv", None),
        ("a.csv", 2),
        ("b.pdf", None),
        ("c.csv", None),
        ("c.png", None),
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


@pytest.mark.parametrize(
    "limit",
    [
        "surveys.collection.MAX_SENTENCES",
        "surveys.collection.MAX_CHARACTERS",
        "documents.listing.MAX_FILES",
    ],
)
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(f"argsift.{limit}", 1)
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("One.")
    with pytest.raises(InputError, match="limit"):
        collect(tmp_path)


def test_a_limit_on_sentences_counts_each_of_them_and_not_whole_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("argsift.surveys.collection.MAX_SENTENCES", 3)
    (tmp_path / "a.csv").write_text("text\nToo loud. Too late. Too dear.")
    assert len(collect(tmp_path)[1]) == 3
    for text in ("Too loud. Too late. Too dear. Stop.", "noise; fumes; cost; delay"):
        (tmp_path / "a.csv").write_text(f"text\n{text}")
        assert len(collect(tmp_path, whole_rows=True)[1]) == 1
        with pytest.raises(InputError, match="The limit is 3 sentences"):
            collect(tmp_path)


def test_an_audit_and_an_unreadable_folder_are_passed_over(tmp_path, monkeypatch):
    for name in ("a.txt", "audit/audit.json", "audit/findings.csv", "locked/b.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("text\nOne.")
    entries = Path.iterdir

    def refusing(folder):  # Permissions would not stop root.
        if folder.name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return entries(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    collection, _ = collect(tmp_path)
    assert len(collection.texts) == 1
    assert [(Path(source).name, reason) for source, _, reason in collection.skipped] == [
        ("audit", "an argsift audit"),
        ("locked", "cannot be opened: Permission denied"),
    ]
    with pytest.raises(InputError, match="locked cannot be opened"):
        collect(tmp_path / "locked")
