"""The Word report of a whole survey, as a paper: its parts, its template, and its pages."""

import shutil
import subprocess
from collections import Counter
from contextlib import closing
from dataclasses import replace

import docx
import openpyxl
import pandas as pd
import pypdfium2
import pytest
from docx.shared import Cm

from argsift import InputError
from argsift.argument_map import tables_of
from argsift.outputs.export import charts, export_map
from tests.maps import map_arguments
from tests.product import survey_exports
from tests.product.exported import all_xml, report, with_run, workbook
from tests.product.survey_exports import SERVICES, SUNDAYS, WHO

PEOPLE = survey_exports.people(120)
WRITING = {
    "title": "Library hours",
    "author": "Policy team",
    "date": "3 May 2027",
    "summary": "Most want Sundays.",
    "introduction": "We asked in March.\n\nIt ran for six weeks.",
}


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    path = survey_exports.export(tmp_path_factory.mktemp("input"), everyone=PEOPLE)
    return with_run(tables_of(map_arguments(path)), writing=WRITING)


@pytest.fixture(scope="module")
def paper(survey, tmp_path_factory):
    """Its text, the rows of its tables, and the document."""
    folder = tmp_path_factory.mktemp("paper")
    return *report(survey, folder), docx.Document(folder / "report.docx")


def test_the_paper_has_its_parts_in_order(paper):
    text, _, document = paper
    listed = [one.text for one in document.paragraphs if one.style.name == "Heading 1"]
    assert listed[:4] == ["Summary", "Introduction", "Who responded", "Closed questions"]
    assert listed[-1].endswith(": Method and checks")
    lines = [line.strip() for line in text.splitlines()]
    assert lines[: 4 + len(listed)] == [
        "Library hours",
        "Policy team",
        "3 May 2027",
        "Contents",
        *listed,
    ]
    assert "Summary\nMost want Sundays.\n120 respondents answered" in text
    assert "Introduction\nWe asked in March.\nIt ran for six weeks.\n" in text
    assert "in at least one point" not in text.rpartition("Method and checks")[0]
    assert document.core_properties.author == "Policy team"


def test_closed_questions_equal_a_count_by_hand(survey, paper, tmp_path):
    sundays = Counter(one.sundays for one in PEOPLE if one.sundays)
    books = sum("Books" in one.services for one in PEOPLE)
    traders = [one.sundays for one in PEOPLE if one.who == "Trader" and one.sundays]
    text, rows, _ = paper
    assert f"{sundays['Yes']} for" in text.rpartition("\nIntroduction")[0]
    starts = [row[:2] for row in rows]
    assert ["Yes", str(sundays["Yes"])] in starts and ["Books", str(books)] in starts
    assert ["Trader*", str(len(traders))] in starts

    sheets = workbook(survey, tmp_path)
    closed = sheets["Closed questions"].set_index(["Question", "Answer"]).sort_index()
    assert closed.loc[(SUNDAYS, "Yes"), "Base"] == sundays.total()
    assert closed.loc[(SERVICES, "Books"), "Respondents"] == books
    by_group = sheets["Closed by group"].set_index(["Question", "Grouped by", "Group", "Answer"])
    assert by_group.sort_index().loc[
        (SUNDAYS, WHO, "Trader", "No"), "Respondents"
    ] == traders.count("No")
    first = sheets["Positions"].iloc[0]
    assert first[["Basis", "For", "Against"]].tolist() == [
        "Closed answers",
        sundays["Yes"],
        sundays["No"],
    ]
    assert len(openpyxl.load_workbook(tmp_path / "book.xlsx")["Charts"]._charts) == len(
        survey.run.closed
    )


def test_a_survey_of_closed_questions_alone_has_both_exports(tmp_path):
    header, *rows = (row[:6] for row in survey_exports.google_forms(PEOPLE))
    tables = tables_of(map_arguments(pd.DataFrame(rows, columns=header)))
    assert SUNDAYS in report(tables, tmp_path, publish=True)[0]
    assert "Closed questions" in workbook(tables, tmp_path)


def test_a_small_point_goes_to_the_appendix_unless_it_has_a_commentary(survey, tmp_path):
    point = int(survey.clusters["cluster"].iloc[0])
    members = survey.sentences.index[survey.sentences["cluster"] == point]
    sentences = survey.sentences.copy()
    sentences.loc[members[2:], "cluster"] = None
    clusters = survey.clusters.assign(parent=None).astype(survey.clusters.dtypes)
    clusters.loc[0, "name"] = "A rare wish"
    tables = replace(survey, sentences=sentences, clusters=clusters)
    text, rows = report(tables, tmp_path)
    assert "A rare wish" not in text and "A rare wish" in str(rows)

    topic = clusters["topic"][0]
    writing = {"points": {point: "Officers agree."}, "questions": {topic: "A close result."}}
    text, _ = report(with_run(tables, writing=writing), tmp_path)
    assert f"· point {point}\nOfficers agree.\n" in text and "\nA close result.\n" in text


def test_no_table_has_a_column_of_zeros(paper):
    for table in paper[2].tables:
        for column in table.columns:
            assert {cell.text for cell in column.cells[1:]} - {"–", "0", "0%"}


@pytest.fixture
def template(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Example Borough Council"
    document.sections[0].page_width = Cm(18)
    document.styles["Heading 1"].font.name = "Georgia"
    for name in ("Quote", "List Bullet", "Heading 3", "Caption"):
        document.styles[name].delete()
    document.core_properties.last_modified_by = "Earlier author"
    document.add_comment(document.add_paragraph("Last year's text").runs, "Last year's note")
    document.add_picture(charts.plain_bars([charts.Bar("Old", 1, "red")], 1, {}))
    document.add_section()
    document.save(tmp_path / "house.docx")
    return tmp_path / "house.docx"


def test_a_template_gives_its_look_and_none_of_its_text(survey, template, tmp_path):
    text, _ = report(survey, tmp_path, template=template)
    document = docx.Document(tmp_path / "report.docx")
    (section,) = document.sections
    assert section.header.paragraphs[0].text == "Example Borough Council"
    assert document.styles["Heading 1"].font.name == "Georgia"
    room = section.page_width - section.left_margin - section.right_margin
    widths = [sum(column.width for column in table.columns) for table in document.tables]
    assert max(widths) <= room * 1.01
    assert "•\tFor: " in text
    everything = all_xml(tmp_path / "report.docx")
    assert [one for one in ("Last year", "Earlier author", "media/") if one in everything] == []


def test_a_wrong_template_is_refused_and_kept(survey, template, tmp_path):
    before = template.read_bytes()
    (tmp_path / "notes.docx").write_text("Not a Word file")
    for out, given, message in [
        ("report.docx", tmp_path / "notes.docx", "not a Word document"),
        ("report.docx", tmp_path / "absent.docx", "Cannot read the template"),
        ("book.xlsx", template, "for a Word report"),
        ("house.docx", template, "in use as another file"),
    ]:
        with pytest.raises(InputError, match=message):
            export_map(survey, tmp_path / out, force=True, template=given)
    assert template.read_bytes() == before and not (tmp_path / "report.docx").exists()


def test_on_paper_the_summary_is_one_page_and_no_header_breaks(survey, tmp_path):
    if not (program := shutil.which("soffice")):
        pytest.skip("needs LibreOffice on the PATH")
    names = {"Resident": "Owner-occupier or leaseholder", "Trader": "Gewerbetreibende"}
    report(replace(survey, positions=survey.positions.replace({"group": names})), tmp_path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", "pdf", "report.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with closing(pypdfium2.PdfDocument(tmp_path / "report.pdf")) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
    assert pages[1].startswith("Summary") and pages[2].startswith("Introduction")
    assert [line[-1] for line in pages[0].splitlines() if "....." in line][:2] == ["2", "3"]
    printed = "".join(pages)
    tables = docx.Document(tmp_path / "report.docx").tables
    headers = Counter(
        word for one in tables for cell in one.rows[0].cells for word in cell.text.split()
    )
    assert headers["Gewerbetreibende*"] or headers["Gewerbetreibende"]
    assert [
        word for word in headers if word.isalpha() and printed.count(word) < headers[word]
    ] == []
