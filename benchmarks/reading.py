"""How reading grows with its input, and how soon input past a limit is refused.

Run `python -m benchmarks.reading [SHAPE...]`. It needs no model and no corpus.
"""

import argparse
import json
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from argsift.errors import InputError
from argsift.surveys.collection import Collection
from argsift.surveys.options import PlanOptions
from benchmarks.process import call

CAP = 4 * 10**9  # bytes
SENTENCE = "The buses would be late again."


def _text(name: str, content: Callable[[int], str]) -> Callable[[Path, int], Path]:
    def write(folder: Path, size: int) -> Path:
        (folder / name).write_text(content(size), "utf-8")
        return folder / name

    return write


def _own_keys(rows: int) -> str:
    return json.dumps([{"comment": SENTENCE, f"key {number}": 1} for number in range(rows)])


def _stray_cell(folder: Path, row: int) -> Path:
    book = openpyxl.Workbook()
    book.active.append(["id", "comment"])
    book.active.append([1, SENTENCE])
    book.active.cell(row, 16_384, "x")
    book.save(folder / "in.xlsx")
    return folder / "in.xlsx"


def _paragraphs(folder: Path, count: int) -> Path:
    paragraph = f"<p><ins><r><t>{SENTENCE}</t></r></ins></p>"
    with zipfile.ZipFile(folder / "in.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        link = '<Relationship Type="x/officeDocument" Target="word/document.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
        archive.writestr("word/document.xml", f"<document>{paragraph * count}</document>")
    return folder / "in.docx"


def _repeated_page(folder: Path, rows: int) -> Path:
    page = pa.DictionaryArray.from_arrays([0] * rows, ["x" * 10**6])
    table = pa.table({"comment": [SENTENCE] * rows, "page": page})
    pq.write_table(table, folder / "in.parquet", store_schema=False)
    return folder / "in.parquet"


_rows = _text("in.csv", lambda rows: "id,comment\n" + f"1,{SENTENCE}\n" * rows)
_sentences = _text("in.txt", lambda count: f"{SENTENCE} " * count)
# How to write each shape, and its sizes.
SHAPES: dict[str, tuple[Callable[[Path, int], Path], list[int]]] = {
    "csv_rows": (_rows, [100_000, 1_000_000]),
    "cell_bytes": (
        _text("in.csv", lambda size: "comment\n" + "word " * (size // 5)),
        [3 * 10**6, 3 * 10**7],
    ),
    "html_breaks": (_text("in.html", lambda count: f"{SENTENCE}<br>" * count), [20_000, 200_000]),
    "json_own_keys": (_text("in.json", _own_keys), [4_000, 40_000]),
    "xlsx_stray_row": (_stray_cell, [104_857, 1_048_576]),
    "docx_paragraphs": (_paragraphs, [20_000, 200_000]),
    "too_many_rows": (
        _text("in.csv", lambda rows: "id,text\n" + "1,No way\n" * rows),
        [50_000_000],
    ),
    "too_many_comments": (_rows, [1_000_001]),
    "too_many_sentences": (_sentences, [1_000_001]),
    "parquet_megabytes": (_repeated_page, [3_000]),
}


def write(folder: Path, shape: Path, size: int) -> str:
    return str(SHAPES[shape.name][0](folder, size))


def read(path: Path) -> tuple[float, str]:
    """The CPU seconds, and the outcome."""
    started = time.process_time()
    try:
        collection = Collection(options=PlanOptions())
        collection.add_paths([path])
        outcome = f"{len(collection.split(whole_rows=False)):,} sentences"
    except InputError as error:
        outcome = f"refused: {str(error).replace(str(path), 'it')}"
    return time.process_time() - started, outcome


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.reading", description=__doc__)
    parser.add_argument("shapes", nargs="*", help=f"of {', '.join(SHAPES)}; all by default")
    names = parser.parse_args().shapes or list(SHAPES)
    if unknown := set(names) - set(SHAPES):
        parser.error(f"{min(unknown)} is not one of {', '.join(SHAPES)}")
    print("| Shape | Size | CPU seconds | Peak GB | Outcome |\n|---|---|---|---|---|")
    for name in names:
        for size in SHAPES[name][1]:
            with tempfile.TemporaryDirectory() as folder:
                # In a process of its own, since a child inherits its parent's peak of memory.
                path = call("reading.write", folder, name, size).result
                run = call("reading.read", path, cap=CAP)
            seconds, outcome = run.result
            print(
                f"| `{name}` | {size:,} | {seconds:.1f} | {run.gigabytes:.2f} | {outcome} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
