"""A whole survey's map: its closed questions, its headlines, and reruns with the kept plan."""

import sys
from collections import Counter

import pandas as pd
import pytest

import argsift
from argsift import ArgumentMap, InputError, plan_survey
from argsift.argument_map import tables_of
from argsift.cli import main
from argsift.outputs.remarks import about_question, headline
from tests.maps import Review, key_words_for_commands, map_arguments
from tests.product import survey_exports as survey
from tests.product.survey_exports import BENEFIT, KIOSK, OTHER, SERVICES, SUNDAYS, WHY, export

PEOPLE = survey.people()
LIBRARY = pd.DataFrame(
    [
        ("1", "No", "Bad for the cost.", "Books;Maps"),
        ("2", "No", "The cost is bad.", "Books"),
        ("3", "Yes", "Good for trade.", "Maps"),
        ("4", "Yes", "", "Books;Maps"),
        ("5", "Yes", "N/A", ""),
        ("6", "Prefer not to say", "", "Books"),
        ("7", "", "Bad for the air.", "Maps"),
    ],
    columns=["id", SUNDAYS, WHY, SERVICES],
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("survey")
    map_arguments(export(folder, survey.microsoft_forms, PEOPLE), out=folder / "map")
    return folder / "map"


def counts(closed, question):
    rows = closed[closed["question"] == question]
    return dict(zip(rows["answer"], rows["respondents"], strict=True)), set(rows["base"])


def test_closed_csv_equals_a_count_by_hand(folder):
    closed = pd.read_csv(folder / "closed.csv")
    answers = Counter(one.sundays for one in PEOPLE if one.sundays)
    assert counts(closed, SUNDAYS) == (answers, {answers.total()})
    ticks = Counter(box for one in PEOPLE for box in one.services)
    assert counts(closed, SERVICES) == (ticks, {sum(bool(one.services) for one in PEOPLE)})
    assert list(counts(closed, "Seating")[0]) == survey.SCALE
    assert counts(ArgumentMap.load(folder).closed, SUNDAYS) == counts(closed, SUNDAYS)


def test_closed_questions_and_headlines_by_group_count_those_who_wrote_nothing(folder):
    answers = Counter(one.sundays for one in PEOPLE if one.sundays and one.who == "Trader")
    closed = pd.read_csv(folder / "closed_by_group.csv").query("group == 'Trader'")
    found, base = counts(closed, SUNDAYS)
    assert (+Counter(found), base) == (answers, {answers.total()})
    positions = pd.read_csv(folder / "position_counts_by_group.csv")
    (row,) = positions.query(
        "group == 'Trader' and topic == @SUNDAYS and with_campaigns"
    ).itertuples()
    assert (row.pro, row.con, row.people) == (answers["Yes"], answers["No"], answers.total())


def test_reasons_for_answers_that_take_no_side_are_listed_by_the_answer(folder):
    result = ArgumentMap.load(folder)
    comments = result.positions[result.positions["topic"] == KIOSK]
    assert set(comments["position"]) == {"none"}
    assert comments["group_3"].tolist() == [one.kiosk for one in PEOPLE if one.kiosk_why]
    removing = sum(one.kiosk == "Remove it" for one in PEOPLE)
    assert headline(tables_of(result), KIOSK).startswith(
        f"Of 60 who answered: Remove it {removing}"
    )


def test_no_file_of_the_map_holds_a_name_or_an_address(folder):
    for file in folder.iterdir():
        content = pd.read_parquet(file).to_csv() if file.suffix == ".parquet" else file.read_text()
        assert "Caldwell" not in content and "@example" not in content, file.name


@pytest.mark.parametrize("options", [{}, {"text_column": "Please", "position_column": "Should"}])
def test_the_headline_counts_every_closed_answer_and_shows_the_texts_apart(options):
    tables = tables_of(map_arguments(LIBRARY, **options))
    (topic,) = tables.run.topics
    assert tables.run.topics[topic].title == SUNDAYS
    assert headline(tables, topic) == (
        "Of 6 respondents who gave a closed answer: 3 for (50%), 2 against (33%) "
        "and 1 with no position (17%)."
    )
    remarks = " ".join(remark.text for remark in about_question(tables, topic))
    assert "1 respondent gave no closed answer, and is not in the headline" in remarks
    assert "0 for, 1 against" in remarks


def test_a_tick_box_column_groups_by_each_box():
    tables = tables_of(map_arguments(LIBRARY, group_by="Which"))
    rows = tables.counts.positions_by_group.query("with_campaigns").set_index("group")
    assert rows[["pro", "con", "none"]].T.to_dict("list") == {
        "(blank)": [1, 0, 0],
        "Books": [1, 2, 1],
        "Maps": [2, 1, 0],
    }
    assert counts(tables.closed_by_group.query("group == 'Maps'"), SUNDAYS)[1] == {3}


def test_excluding_someones_only_comment_leaves_their_closed_answers(tmp_path):
    before = map_arguments(LIBRARY, out=tmp_path)
    with Review(tmp_path) as review:
        review.exclude_comment(0)
    for after in (review.map, map_arguments(LIBRARY, out=tmp_path)):
        pd.testing.assert_frame_equal(after.closed, before.closed)
        tables = tables_of(after)
        assert tables.counts.positions.loc[0, ["comments", "people", "con"]].tolist() == [3, 6, 2]
        assert tables.cells.loc[0, list(LIBRARY)].tolist() == ["1", "No", "", "Books;Maps"]


def test_an_excluded_response_takes_its_closed_answers_along_until_it_is_included(tmp_path):
    map_arguments(LIBRARY, out=tmp_path)
    with Review(tmp_path) as review:
        review.exclude_comment(0, closed_answers=True)
    closed = pd.read_csv(tmp_path / "closed.csv")
    assert counts(closed, SUNDAYS) == ({"Yes": 3, "No": 1, "Prefer not to say": 1}, {5})
    assert counts(closed, SERVICES) == ({"Books": 3, "Maps": 3}, {5})
    with Review(tmp_path) as review:
        review.undo()
    assert counts(ArgumentMap.load(tmp_path).closed, SUNDAYS)[1] == {6}


def test_a_survey_of_closed_questions_alone_has_a_map(tmp_path):
    map_arguments(LIBRARY.drop(columns=WHY), out=tmp_path)
    result = ArgumentMap.load(tmp_path)
    assert (len(result.positions), counts(result.closed, SUNDAYS)[1]) == (0, {6})


def test_a_rerun_needs_only_the_new_file(tmp_path):
    out, file = tmp_path / "map", tmp_path / "plan.yaml"
    rows = LIBRARY.assign(**{OTHER: ["Good air.", "Good for air!", *[""] * 5], "Late": ""})
    plan_survey(rows, out=file)
    corrected = (
        "wording: Open on Sundays\n    role: closed",
        "code_frame: codes.csv\n    role: open",
    )
    text = file.read_text().replace("role: closed", corrected[0], 1)
    file.write_text(text.replace("role: open", corrected[1]))
    (tmp_path / "codes.csv").write_text("key_point\nCleaner air\n")
    labels = pd.DataFrame({"id": ["7", "2"], "position": ["pro", "con"]})
    map_arguments(rows, plan=file, labels=labels, min_confidence=0.3, out=out)

    late = {"id": "8", SUNDAYS: "Maybe", WHY: "Bad noise.", "Late": "a@b.org", "Name": "Ann Lee"}
    result = map_arguments(pd.concat([rows.drop(index=1), pd.DataFrame([late])]), out=out)
    assert counts(result.closed, "Open on Sundays") == (
        {"Yes": 3, "Maybe": 1, "No": 1, "Prefer not to say": 1},
        {6},
    )
    assert result.run["topics"][SUNDAYS]["title"] == "Open on Sundays"
    assert result.run["settings"]["min_confidence"] == 0.3
    assert result.positions.dropna(subset="label")["id"].tolist() == ["7"]
    assert result.clusters.query("topic == @OTHER")["name"].tolist() == ["Cleaner air"]
    assert [one.column for one in plan_survey(out).with_role("personal", "name")] == [
        "Late",
        "Name",
    ]
    coverage = [about_question(tables_of(result), topic)[0].text for topic in (SUNDAYS, OTHER)]
    assert ["given codes" in text for text in coverage] == [False, True]
    with pytest.raises(InputError, match="is a map, which a rerun replaces"):
        plan_survey(out, out=out / "plan.yaml")
    with pytest.raises(InputError, match="The plan has the columns"):
        map_arguments(pd.DataFrame({BENEFIT: ["Good air."]}), out=out)
    assert list(map_arguments(rows, text_column="Other", out=out).run["topics"]) == [OTHER]


def test_a_rerun_with_only_the_new_file_asks_for_the_maps_own_model(tmp_path):
    map_arguments(LIBRARY, out=tmp_path)
    with pytest.raises(InputError, match="stand-in is not a model folder"):
        argsift.map_arguments(LIBRARY, out=tmp_path)


def command(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["argsift", *map(str, arguments)])
    with pytest.raises(SystemExit) as ended:
        main()
    printed = capsys.readouterr()
    return ended.value.code, printed.out + printed.err


def test_the_terminal_says_what_it_chose_and_what_people_answered(tmp_path, monkeypatch, capsys):
    key_words_for_commands(monkeypatch)
    LIBRARY.assign(Email="a@b.org").to_csv(tmp_path / "a.csv", index=False)
    monkeypatch.chdir(tmp_path)
    for arguments in ["plan a.csv --out plan.yaml", "map a.csv --plan plan.yaml --out map"]:
        code, printed = command(monkeypatch, capsys, *arguments.split())
        assert code == 0
        assert f"{WHY}: explanation of “{SUNDAYS}”" in printed
        assert "Personal data, left out: Email" in printed
    assert "Of 6 who answered: Books 4 (67%), Maps 4 (67%)." in printed


@pytest.mark.parametrize(
    "arguments", ["map a.csv --topic a --topic=b --out m", "index a.csv --group-by a --group-by b"]
)
def test_an_option_that_cannot_repeat_is_refused_twice(monkeypatch, capsys, arguments):
    code, printed = command(monkeypatch, capsys, *arguments.split())
    assert code == 2 and f"takes one {arguments.split()[2]}, not 2" in printed
