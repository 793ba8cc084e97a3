"""A copy to publish: its masks, a person's choices, and its small groups."""

from dataclasses import replace

import pandas as pd
import pytest

from argsift.argument_map import tables_of
from argsift.maps.tables import CLUSTER_COLUMNS, shaped
from argsift.outputs.export import charts, export_map, publication_items
from tests.maps import map_arguments
from tests.product.exported import all_xml, report, with_run, workbook

TOPIC, WHY = "Should the street close?", "Please explain your answer"
AMBULANCE = "Bad for noise, since Edith Caldwell at 9 Bell Yard cannot sleep."
SIGNED = "Bad for trade, says Quillon, with 1500-2000 lorries a day."
ROWS = [
    *[("Resident", "Yes", f"Good for air, says pupil {number}.") for number in range(12)],
    *[("Resident", "Yes", "Good for air, ring 960321.")] * 2,
    *[("Trader", "No", AMBULANCE)] * 3,
    *[("Trader", "No", "")] * 6,
    *[("Visitor", "No", SIGNED)] * 5,
    ("Lighthouse keeper", "No", "Bad for the cost."),
]
PRIVATE = ["Edith", "Caldwell", "Bell Yard", "960321", "Quillon", "Lighthouse", "secret", "R0"]


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    rows = pd.DataFrame(ROWS, columns=["Which of these best describes you?", TOPIC, WHY])
    rows.insert(0, "Your name", [f"Ann {'Quillon' if SIGNED in row else 'Roe'}" for row in ROWS])
    rows.insert(0, "id", [f"R{number:03}" for number in rows.index])
    path = tmp_path_factory.mktemp("input") / "secret.csv"
    rows.to_csv(path, index=False)
    made = tables_of(map_arguments(path))
    # The points are set here, so that they do not move with the grouping.
    points = pd.DataFrame({"name": ["air", "noise", "trade"], "stance": ["pro", "con", "con"]})
    points = points.assign(cluster=[1, 2, 3], topic=next(iter(made.run.topics)))
    subjects = made.sentences["text"].str.extract("(air|noise|trade)")[0]
    cluster = subjects.map(points.set_index("name")["cluster"]).astype("Int64")
    sentences = made.sentences.assign(cluster=cluster, typical=True)
    return replace(made, sentences=sentences, clusters=shaped(points, CLUSTER_COLUMNS)).recounted()


def quotes(tables):
    return [item for item in publication_items(tables) if item.kind == "quote"]


def sentence(tables, words):
    return int(tables.sentences["sentence"][tables.sentences["text"].str.contains(words)].iloc[0])


@pytest.mark.parametrize("name", ["report.docx", "book.xlsx"])
def test_no_detail_is_in_the_file_or_in_a_chart(survey, tmp_path, name, monkeypatch):
    drawn, wrapped = [], charts._wrapped
    monkeypatch.setattr(
        charts, "_wrapped", lambda text, width: drawn.append(text) or wrapped(text, width)
    )
    clusters = survey.clusters.assign(name=AMBULANCE, parent=1, parent_name=SIGNED)
    writing = {"author": "Edna Clerk", "introduction": "Edith Caldwell wrote in."}
    tables = with_run(replace(survey, clusters=clusters), writing=writing)
    warnings = export_map(tables, tmp_path / name, publish=True)
    published = all_xml(tmp_path / name) + " ".join(drawn)
    assert [text for text in PRIVATE if text in published] == []
    assert "since [name] at [address] cannot sleep" in published
    assert "says [name], with 1500-2000 lorries a day" in published
    assert ("Edna Clerk" in published) == bool(drawn) == name.endswith(".docx")
    assert "some may remain" in warnings[-1]


def test_the_analysts_own_copy_is_not_masked(survey, tmp_path):
    text, _ = report(survey, tmp_path)
    assert AMBULANCE in text and "Lighthouse keeper" in all_xml(tmp_path / "report.docx")
    assert "[name]" not in text


def test_the_list_holds_every_quote_that_is_published(survey, tmp_path):
    listed = {f"“{item.published}”" for item in quotes(survey)}
    lines = report(survey, tmp_path, publish=True)[0].splitlines()
    printed = {line for line in lines if line.startswith("“") and line.endswith("”")}
    printed |= {
        f"“{one}”" for one in workbook(survey, tmp_path, publish=True)["Points"]["Quote"].dropna()
    }
    assert len(printed) >= 3 and printed <= listed
    item = next(item for item in quotes(survey) if item.text == AMBULANCE)
    assert [item.text[start:end] for start, end, _ in item.masks] == [
        "Edith Caldwell",
        "9 Bell Yard",
    ]


def test_a_quote_that_needs_no_mask_is_preferred(survey):
    rings = survey.sentences["text"].str.contains("ring")
    tables = replace(survey, sentences=survey.sentences.assign(centrality=0.5 + rings / 2))
    assert [item.masks for item in quotes(tables) if "for air" in item.text] == [[], []]


def test_a_person_masks_unmasks_and_drops_without_changing_a_count(survey, tmp_path):
    pupil = next(item for item in quotes(survey) if "pupil" in item.text)
    masks = [{"words": "lorries"}, {"words": "9 Bell Yard", "masked": False}]
    masks.append({"words": "Good", "quote": sentence(survey, "Bad for the cost")})
    chosen = with_run(survey, publishing={"masks": masks, "dropped": [pupil.quote]})
    text, rows = report(chosen, tmp_path, publish=True)
    assert "1500-2000 [removed] a day" in text and "lorries" not in text
    assert "[name] at 9 Bell Yard" in text and "“Good for air" in text
    assert f"“{pupil.text}”" not in text
    assert [item.dropped for item in quotes(chosen) if "pupil" in item.text] == [False, False, True]
    before = report(survey, tmp_path, publish=True)[1]
    assert [row[1:] for row in rows] == [row[1:] for row in before]


def test_the_same_words_from_another_sender_do_not_replace_a_dropped_quote(survey):
    chosen = with_run(survey, publishing={"dropped": [sentence(survey, "Caldwell")]})
    assert [item.dropped for item in quotes(chosen) if item.text == AMBULANCE] == [True]


def test_what_is_hidden_in_a_quote_is_hidden_in_the_name_made_of_it(survey):
    names = [
        "Good for air, says pupil 3.",
        "Edith Caldwell at 9 Bell Yard cannot sleep.",
        "No sleep.",
    ]
    publishing = {
        "dropped": [sentence(survey, "pupil 3")],
        "masks": [{"words": "sleep", "quote": sentence(survey, "Caldwell")}],
    }
    tables = with_run(
        replace(survey, clusters=survey.clusters.assign(name=names)), publishing=publishing
    )
    published = [item.published for item in publication_items(tables) if item.kind == "name"]
    assert published == ["[removed]", "[name] at [address] cannot [removed].", "No sleep."]


def test_a_commentary_is_listed_and_masked_as_it_is_printed(survey, tmp_path):
    writing = {"questions": dict.fromkeys(survey.run.topics, "Edith has a point [point 2].")}
    tables = with_run(survey, writing=writing, publishing={"masks": [{"words": "point"}]})
    printed = "[name] has a [removed] (noise: 3 comments)."
    assert printed in [item.published for item in publication_items(tables)]
    assert printed in report(tables, tmp_path, publish=True)[0].splitlines()


def test_a_detail_that_the_cut_would_halve_is_masked(survey):
    text = "Bad " + "so " * 96 + "07700 900123 and more"
    tables = replace(survey, sentences=survey.sentences.replace({"text": {AMBULANCE: text}}))
    item = next(item for item in quotes(tables) if item.text.startswith("Bad so"))
    assert item.text.endswith("07700 […]") and item.published.endswith("[phone number] […]")


def test_no_sheet_gives_a_small_group_away(survey, tmp_path):
    sheets = workbook(survey, tmp_path, publish=True)
    pooled = {"Resident": 14, "Trader": 9, "(smaller groups)": 6}
    positions = sheets["Positions"].dropna(subset="Grouped by")
    assert dict(zip(positions["Group"], positions["Respondents"], strict=True)) == pooled
    closed = sheets["Closed questions"].query("Question != @TOPIC")
    assert closed["Respondents"].tolist() == [14, 9, 6]
    # Only three traders wrote anything.
    bases = sheets["Points by group"].filter(regex="describes you[^,]*$").iloc[0]
    assert sorted(bases) == [9, 14]


def test_groups_whose_labels_are_masked_alike_stay_apart(survey, tmp_path):
    labels = ["10000-19999", "E05000123", "a@example.org", "b@example.org"]
    column = next(iter(survey.run.groups))
    positions = survey.positions.assign(**{column: (labels * 6)[:23]})
    tables = with_run(replace(survey, positions=positions), groups={column: "Band"})
    headers = workbook(tables, tmp_path, publish=True)["Points by group"].filter(
        regex="^Band[^,]*$"
    )
    assert {header.removeprefix("Band: ") for header in headers} == {
        *labels[:2],
        *("[e-mail address]", "[e-mail address] (2)"),
    }


def test_a_rare_answer_about_oneself_is_pooled_although_nothing_is_compared_by_it(tmp_path):
    answers = ["White"] * 12 + ["Asian"] * 6 + ["Roma"]
    tables = tables_of(map_arguments(pd.DataFrame({"What is your ethnic group?": answers})))
    rows = workbook(tables, tmp_path, publish=True)["Closed questions"]
    assert rows.set_index("Answer")["Respondents"].to_dict() == {"White": 12, "(rarer answers)": 7}
