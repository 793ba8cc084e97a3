"""The Word report and the workbook, read back as their programs would read them."""

from dataclasses import replace

import docx
import openpyxl
import pandas as pd
import pytest

import argsift
from argsift import InputError
from argsift.argument_map import tables_of
from argsift.outputs.export import excel_sheets, export_map
from argsift.outputs.export.tallies import Breakdown, Group
from argsift.outputs.export.text import one_line
from argsift.outputs.export.word_figures import differences
from argsift.outputs.page_data import page_data
from argsift.surveys.reading import Search
from tests.maps import map_arguments
from tests.product.exported import all_xml, report, with_run, workbook

TOPIC = "Should the street close?"
LETTER = "Dear council, closing the street would be bad for trade in every shop that we have left."
CONTACT = "Good for noise, call me on 07700 900123 or mail reader@example.org today."
AWKWARD = [
    '=HYPERLINK("http://example.org", "bad cost")',
    "<r><t>bad cost & more</t></r>",
    "Bad cost \x0b\x01\uffff _x0041_ $x^$ 😀 https://example.org",
]
SURVEY = pd.DataFrame(
    [
        *[("Under 18", f"Good for air, says pupil {number}.") for number in range(30)],
        *[("18-64", f"Good for trade, says owner {number}.") for number in range(26)],
        *[("18-64", LETTER)] * 4,
        ("Over 64", f"{LETTER} The cost is bad."),
        *[("Over 64", CONTACT)] * 2,
        *[("Over 64", text) for text in AWKWARD],
        ("Mrs Example", "Good for air. Good for trade."),
        ("18-64", " "),
    ],
    columns=["age", "comment"],
).assign(id=lambda rows: [f"R{number:03}" for number in rows.index], postcode="ZZ9 9ZZ")


def mapped(inputs, topic=TOPIC, **options):
    return tables_of(map_arguments(inputs, topic, **options))


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    path = tmp_path_factory.mktemp("input") / "secret_name.csv"
    SURVEY.to_csv(path, index=False)
    return mapped(path, text_column="comment", group_by="age")


def point_with(tables, text):
    return int(tables.sentences.loc[tables.sentences["text"].str.contains(text), "cluster"].iloc[0])


def test_the_report_gives_positions_groups_campaigns_and_its_caveats(survey, tmp_path):
    text, rows = report(survey, tmp_path, charts=True)
    assert ["All", "67", "59 (88%)", "8 (12%)"] in rows
    assert ["Without campaigns", "62", "59 (95%)", "3 (5%)"] in rows
    assert ["Point", "Under 18", "18-64", "Over 64*"] in rows
    assert [f"1. “{LETTER}”", "5 (7%)", "1", "Against"] in rows
    assert "87% in “18-64”, against 0% in “Under 18”." in text
    assert "The workbook has 1 smaller group." in text
    assert "unchecked" in text and "not the public" in text and "Nobody has corrected" in text
    assert len(docx.Document(tmp_path / "report.docx").inline_shapes) == 3


def test_the_summary_names_the_closed_question_that_the_sides_answer(tmp_path):
    rows = pd.DataFrame(
        {TOPIC: ["Yes", "No"], "Please explain your answer": ["Good for air.", "Bad for trade."]}
    )
    tables = mapped(rows, None, text_column="Please", position_column=TOPIC)
    text, _ = report(tables, tmp_path)
    assert f"\n{TOPIC}\nOf 2 respondents who gave a closed answer: 1 for" in text


def test_only_a_sure_match_is_quoted(survey, tmp_path):
    sentences = survey.sentences.assign(typical=survey.sentences["text"].str.contains("pupil 17"))
    text, _ = report(replace(survey, sentences=sentences), tmp_path)
    quotes = [line for line in text.splitlines() if "”  (id " in line]
    assert quotes == ["“Good for air, says pupil 17.”  (id R017)"]


def test_a_quote_stands_under_the_id_of_who_wrote_it(survey, tmp_path):
    text, _ = report(survey, tmp_path)
    quotes = [line for line in text.splitlines() if "”  (id " in line]
    assert len(quotes) >= 2 * 3  # of the three points that enough people make
    for line in quotes:
        words, _, id_ = line.partition("”  (id ")
        assert words[1:] in one_line(SURVEY.set_index("id").loc[id_[:4], "comment"])


def test_many_copies_of_the_best_quote_leave_room_for_a_second(tmp_path):
    tables = mapped(pd.DataFrame({"comment": ["Bad for trade."] * 201 + ["The trade is bad."]}))
    is_copy = tables.sentences["text"] == "Bad for trade."
    sentences = tables.sentences.assign(typical=True, centrality=0.5 + is_copy / 2)
    text, _ = report(replace(tables, sentences=sentences), tmp_path)
    assert "“Bad for trade.”" in text and "“The trade is bad.”" in text


def test_a_commentary_quotes_the_same_words_on_the_page_and_on_paper(survey, tmp_path):
    point, name = point_with(survey, "pupil"), "Good for air, says pupil 3."
    sentences = survey.sentences.assign(centrality=0.5 + (survey.sentences["text"] == name) / 2)
    clusters = survey.clusters.copy()
    clusters.loc[clusters["cluster"] == point, "name"] = name
    tables = with_run(
        replace(survey, sentences=sentences, clusters=clusters),
        writing={"questions": {TOPIC: f"One wrote [quote {point}]"}},
    )
    on_the_page = page_data(tables)["questions"][0]["commentary"]["text"]
    assert on_the_page == "One wrote “Good for air.”"  # which is not the name again
    assert on_the_page in report(tables, tmp_path)[0].splitlines()


def test_a_difference_of_ten_points_is_named_in_the_tables_figures():
    groups = [Group(name, 1000, 1000, {"Yes": count}) for name, count in [("a", 145), ("b", 45)]]
    found = differences(Breakdown("Ward", groups, False, False), {"Yes": "Yes"})
    assert found == {"“Yes”: 15% in “a”, against 5% in “b”.": 0.1}


def test_pinned_quotes_come_first_and_hidden_points_stay_out(survey, tmp_path):
    sentences = survey.sentences.assign(
        pinned=survey.sentences["text"].str.contains("pupil 17|owner 3")
    )
    clusters = survey.clusters.assign(
        hidden=survey.clusters["cluster"] == point_with(survey, "owner")
    )
    text, _ = report(replace(survey, sentences=sentences, clusters=clusters), tmp_path)
    quotes = [line for line in text.splitlines() if line.startswith("“Good for air, says")]
    assert "pupil 17" in quotes[0]
    assert "owner" not in all_xml(tmp_path / "report.docx")


def test_the_best_estimate_leads_and_its_interval_is_in_the_appendix(survey, tmp_path):
    # It is 25% if it is rounded once, and 26% by way of thousandths.
    figure = {"estimate": 0.2549, "low": 0.2, "high": 0.3}
    shares = dict.fromkeys(["pro", "con", "mixed", "none"], figure)
    check = {"comments": 67, "sample": 30, "answered": 30, "pending": 0, "shares": shares}
    check |= {"accuracy": figure, "side_accuracy": None, "points": []}
    checked = with_run(survey, checked={TOPIC: check})
    text, rows = report(checked, tmp_path)
    assert rows[1] == ["Best estimate", "", *["25%"] * 4]
    assert rows[2][0] == "All, as counted"
    paper, _, appendix = text.rpartition("Method and checks")
    assert paper.count("Of 67 respondents, an estimated 25% are for") == 2
    assert "88% for" not in paper and "20% to 30%" not in paper
    assert "for 25% (20% to 30%)" in appendix
    positions = workbook(checked, tmp_path)["Positions"]
    assert positions["Basis"][0].startswith("Best estimate")
    assert positions["For, share"][:4].round(2).tolist() == [0.25, 0.2, 0.3, 0.88]


def test_the_models_restriction_is_in_both_files(survey, tmp_path):
    models = survey.run.models.model_dump() | {"restriction": "For non-commercial use only."}
    restricted = with_run(survey, models=models)
    assert "For non-commercial use only." in report(restricted, tmp_path)[0]
    assert "For non-commercial use only." in set(workbook(restricted, tmp_path)["Notes"]["Note"])


def test_an_open_question_has_themes_and_no_sides(survey, tmp_path):
    facts = survey.run.topics[TOPIC].model_dump() | {"sides": False}
    themes = replace(
        with_run(survey, topics={TOPIC: facts}),
        clusters=survey.clusters.assign(stance="none"),
    )
    text, rows = report(themes, tmp_path)
    assert "Themes" in text.splitlines()
    assert "Against" not in text + str(rows)
    assert "Positions" not in workbook(themes, tmp_path)


def test_a_broad_point_counts_a_comment_once(survey, tmp_path):
    is_part = survey.clusters["cluster"].isin(
        [point_with(survey, one) for one in ("pupil", "owner")]
    )
    parents = pd.Series(pd.NA, is_part.index, "Int64").mask(is_part, 1)
    clusters = survey.clusters.assign(parent=parents, parent_name="Benefits")
    points = workbook(replace(survey, clusters=clusters), tmp_path)["Points"]
    assert points[["Level", "Comments"]].head(3).to_numpy().tolist() == [
        ["Broad", 57],
        ["Fine", 31],
        ["Fine", 27],
    ]
    text, _ = report(replace(survey, clusters=clusters), tmp_path)
    section = text.partition("Benefits\n57 comments (85%)\n")[2].splitlines()[:4]
    assert ["pupil" in line for line in section[2:]] == [True, False]  # a quote of each part


def test_a_broad_point_with_no_name_takes_that_of_its_first_part(survey, tmp_path):
    parents = pd.Series(1, survey.clusters.index, "Int64")
    clusters = survey.clusters.assign(parent=parents, parent_name=None)
    points = workbook(replace(survey, clusters=clusters), tmp_path)["Points"]
    assert points["Level"][0] == "Broad" and points["Name"][0] == clusters["name"][0]


def test_the_workbooks_sheets_agree_with_the_map_and_the_input(survey, tmp_path):
    sheets = workbook(survey, tmp_path)
    expected = survey.clusters.set_index("cluster")["comments"].to_dict()
    points = sheets["Points"].dropna(subset="Point").set_index("Point")
    assert points["Comments"].to_dict() == expected
    by_group = sheets["Points by group"].dropna(subset="Point").set_index("Point")
    assert by_group.filter(regex="^age: [^,]*$").sum(axis=1).to_dict() == expected
    respondents = sheets["Respondents"]
    assert list(respondents["id"]) == list(SURVEY["id"])
    for number, count in expected.items():
        assert respondents.filter(regex=rf"^Point {number} ").sum().item() == count
    air = respondents.filter(regex=rf"^Point {point_with(survey, 'pupil')} ").iloc[:, 0]
    assert list(air.notna()) == list(SURVEY["comment"].str.contains("for air"))


def test_groups_are_also_counted_without_campaigns(survey, tmp_path):
    sheets = workbook(survey, tmp_path)
    expected = survey.clusters.set_index("cluster")["comments_without_campaigns"].to_dict()
    by_group = sheets["By group, no campaigns"]
    assert by_group["age: 18-64"].iloc[0] == 26
    counts = by_group.dropna(subset="Point").set_index("Point").filter(regex="^age: [^,]*$")
    assert counts.sum(axis=1).to_dict() == expected
    against = sheets["Positions"].query("Group == '18-64'").set_index("Grouped by")["Against"]
    assert against.to_dict() == {"age": 4, "age, without campaigns": 0}
    assert "Without form letters, of 62 respondents: 95% for" in sheets["Notes"]["Note"][1]


def test_a_row_keeps_the_points_of_all_its_answers(tmp_path):
    rows = pd.DataFrame(
        {"a": ["Good for air.", "Good air."], "b": ["Bad for trade.", "Bad trade."]}
    )
    respondents = workbook(mapped(rows, text_column=["a", "b"]), tmp_path)["Respondents"]
    assert respondents[["Position", "Points"]].iloc[0].tolist() == ["For; Against", "1; 2"]


def test_the_summary_says_which_responses_are_not_counted(tmp_path):
    rows = pd.DataFrame({"comment": ["Bad for trade.", "", "", "See attached"], "view": "No"})
    tables = mapped(rows, position_column="view")
    search = Search.model_construct(summary="The limit cut off 9.")
    searched = replace(tables, run=tables.run.replace(search=search))
    summary = report(searched, tmp_path)[0].rpartition("\nFindings\n")[0]
    assert "who gave a closed answer: 0 for (0%) and 4 against" in summary
    assert "refer to an attachment are in no figure: 1." in summary
    assert "The limit cut off 9." in summary


def test_candidates_are_not_compared_as_if_they_were_codes(survey, tmp_path):
    is_candidate = survey.clusters["cluster"] == point_with(survey, "pupil")
    clusters = survey.clusters.assign(candidate=is_candidate)
    text, rows = report(replace(survey, clusters=clusters), tmp_path)
    assert "pupil" in text and "pupil" not in str(rows)


def test_text_stays_text(survey, tmp_path):
    export_map(survey, tmp_path / "book.xlsx")
    book = openpyxl.load_workbook(tmp_path / "book.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    assert set(AWKWARD[:2]) <= {cell.value for cell in cells}


def test_excels_limits_lose_nothing_unsaid(survey, tmp_path, monkeypatch):
    monkeypatch.setattr(excel_sheets, "MAX_ROWS", 50)
    monkeypatch.setattr(excel_sheets, "MAX_COLUMNS", 12)
    long = replace(survey, cells=survey.cells.assign(postcode=["😀" * 20_000] + [""] * 67))
    warnings = export_map(long, tmp_path / "book.xlsx")
    sheets = pd.read_excel(tmp_path / "book.xlsx", sheet_name=None, engine="calamine")
    respondents = pd.concat([sheets["Respondents"], sheets["Respondents 2"]])
    assert list(respondents["id"]) == list(SURVEY["id"])
    assert respondents["postcode"].iloc[0] == "😀" * 16_381 + " […]"
    assert set(warnings) <= set(sheets["Notes"]["Note"])
    for limit in ("“Respondents” lacks its last", "go on in the sheet", "32,767 characters: 1."):
        assert limit in " ".join(warnings)


def test_documents_are_traced_by_file_and_place(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(f"Hello there. Good for air, says {name}.")
    tables = mapped([tmp_path / "a.txt", tmp_path / "b.txt"])
    assert "a.txt, character 14)" in report(tables, tmp_path)[0]
    assert list(workbook(tables, tmp_path)["Respondents"]["Text"].str[-2]) == ["a", "b"]


def test_a_wrong_destination_is_refused_and_the_input_is_kept(survey, tmp_path):
    with pytest.raises(InputError, match="must end in .docx"):
        export_map(survey, tmp_path / "report.pdf")
    (tmp_path / "answers.xlsx").write_text("the input")
    (tmp_path / "in").mkdir()
    SURVEY[:2].to_excel(tmp_path / "in/answers.xlsx", index=False)
    from_excel = map_arguments(tmp_path / "in/answers.xlsx", TOPIC)
    with pytest.raises(InputError, match="the map's input"):
        argsift.export_map(from_excel, tmp_path / "answers.xlsx")
    with pytest.raises(InputError, match="Cannot write"):
        export_map(survey, tmp_path / "answers.xlsx/book.xlsx")
    assert (tmp_path / "answers.xlsx").read_text() == "the input"
