"""How each column of a survey is taken: by guess, by option and by a plan's file."""

from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift import InputError, plan_survey
from argsift.surveys import wording
from argsift.surveys.choices import as_choices, boxes_in, choices_in
from argsift.surveys.options import MapOptions
from argsift.surveys.plan_file import read_plan
from argsift.surveys.reading import read
from tests.maps import map_arguments
from tests.product import survey_exports as survey
from tests.product.survey_exports import BENEFIT, KIOSK, OTHER, SERVICES, SUNDAYS, WHY, export

PEOPLE = survey.people()
TEXTS = ["It is good for the air.", "It is bad for trade.", "The noise is bad.", "Too dear for us."]
YES_NO = ["Yes", "No", "Yes", "No"]


def roles(columns, **options):
    plan = plan_survey(pd.DataFrame(columns), **options)
    return {one.column: one.role for one in plan.columns}


def questions(columns, **options):
    return read(pd.DataFrame(columns), MapOptions(**options)).questions


@pytest.mark.parametrize("tool", survey.TOOLS)
def test_each_tools_export_gives_the_same_survey(tmp_path, tool):
    reading = read([export(tmp_path, tool, PEOPLE)], MapOptions())
    assert [(one.title, one.sides, one.follows) for one in reading.questions.values()] == [
        (SUNDAYS, True, SUNDAYS),
        (KIOSK, False, KIOSK),
        (BENEFIT, False, None),
        (OTHER, False, None),
    ]
    assert list(reading.groups.values()) == [survey.WHO, survey.AGE, KIOSK]
    assert [(one.title, one.kind) for one in reading.closed.values()] == [
        *((survey.WHO, "single"), (survey.AGE, "scale"), (SUNDAYS, "scale"), (SERVICES, "boxes")),
        *((row, "scale") for row in survey.ROWS),
        (KIOSK, "single"),
    ]
    answers = reading.closed_answers.groupby("question")["answer"].agg(Counter)
    assert answers[SUNDAYS] == Counter(one.sundays for one in PEOPLE if one.sundays)
    assert answers[SERVICES] == Counter(box for one in PEOPLE for box in one.services)
    assert reading.respondents["person"].nunique() == len(PEOPLE)
    copied = reading.cells.to_csv()
    assert not [word for word in ("Caldwell", "Edith", "@", "203.0", "Mozilla") if word in copied]


@pytest.mark.parametrize(
    "header",
    [
        "20. Other thoughts",
        "Are there other services that should be offered?",
        "In your view, are there any further problems to fix?",
        "Biggest problem in your area",
        "Name one thing to improve",
        "Things the council should improve",
        "Services that should be offered",
        "What do you think of the park?",
        "Have you had any trouble with the buses?",
        "Do you have any comments on the draft?",
        "Do you prefer the bridge or the tunnel?",
        "How should we address parking near your home address?",
        "Comments (please do not include your name)",
        "Transport",
    ],
)
def test_a_header_that_is_not_clearly_a_proposal_has_themes(header):
    for options in ({}, {"text_column": header}):
        assert not questions({header: TEXTS}, **options)[header].sides


@pytest.mark.parametrize(
    "header",
    [
        "Should the library open on Sundays?",
        "3. Do you agree that fees should rise? Please explain why.",
        "In your opinion, is the bridge worth its cost?",
        "To what extent do you support the bus lane?",
        "The street should close to cars",
        "What are your views on the proposal to close the pool?",
    ],
)
def test_a_header_that_is_clearly_a_proposal_has_sides(header):
    assert questions({"Do you drive?": YES_NO, header: TEXTS})[header].sides
    assert not questions({header: TEXTS}, sides="no")[header].sides


@pytest.mark.parametrize(
    "header",
    [
        *("Why?", "Why? (2)", "Why or why not?", "If no, why not?", "Please say why", "Reason"),
        *("Please give reasons for your answer.", "What is the main reason for your answer?"),
        *("Q2. Please explain your answer below", "If you disagree, please provide details"),
        *("Any comments on the above?", "Why did you choose this option?"),
        *("What are the reasons for your view?", "Comments", "Please add any comments below"),
    ],
)
def test_a_header_that_asks_why_explains_the_answer_before_it(header):
    (question,) = questions({SUNDAYS: YES_NO, header: TEXTS}).values()
    assert (question.title, question.text, question.closed) == (SUNDAYS, SUNDAYS, [SUNDAYS])


@pytest.mark.parametrize(
    "header",
    [
        "What is the biggest problem?",
        "Why do you visit the library?",
        "Please explain how you travel to the library",
        "If you disagree, what would you suggest instead?",
        "Any other comments?",
    ],
)
def test_a_closed_answer_sets_no_side_of_a_text_that_does_not_explain_it(header):
    reading = read(pd.DataFrame({SUNDAYS: YES_NO, header: TEXTS}), MapOptions())
    assert not reading.questions[header].sides
    assert reading.comments["closed_answer"].isna().all()


@pytest.mark.parametrize("topic", [None, "Sunday opening"])
def test_nor_does_it_when_the_two_are_named_together(topic):
    rows = pd.DataFrame({SUNDAYS: YES_NO, "What is the biggest problem?": TEXTS})
    reading = read(rows, MapOptions(topic=topic, text_column="What", position_column="Should"))
    assert reading.comments["closed_answer"].isna().all()
    assert reading.comments["group"].tolist() == YES_NO
    assert list(reading.closed) == [SUNDAYS]


def test_a_yes_or_no_about_oneself_gives_no_sides():
    (question,) = questions({"Have you had trouble parking?": YES_NO, WHY: TEXTS}).values()
    assert (question.sides, question.follows) == (False, "Have you had trouble parking?")


def test_comments_at_the_end_of_a_survey_explain_nothing():
    found = questions({BENEFIT: TEXTS, SUNDAYS: YES_NO, "Comments": TEXTS})
    assert [one.sides for one in found.values()] == [False, False]


def test_what_people_add_about_themselves_is_not_mapped():
    details = "If yes, please give details"
    found = roles({"Do you have a disability?": YES_NO, details: TEXTS, OTHER: TEXTS})
    assert found[details] == "kept"


def test_a_position_column_of_answers_with_no_sides_lists_the_reasons_by_them():
    rows = pd.DataFrame({"choice": ["Remove", "Keep", "Change", "Keep"], "why": TEXTS})
    reading = read(rows, MapOptions(text_column="why", position_column="choice"))
    assert not reading.questions["why"].sides
    assert reading.comments["group"].tolist() == rows["choice"].tolist()


@pytest.mark.parametrize(
    ("header", "cells", "is_closed"),
    [
        (KIOSK, {"Take it away.": 20, "Keep it, with changes.": 15, "Keep it as it is.": 9}, True),
        (WHY, {"It is too dear.": 20, "It is my day off.": 15}, False),
        (BENEFIT, {"None": 20, "Nothing": 4, "Faster buses": 15, "Safer cycling": 9}, False),
        (SUNDAYS, {"Yes": 50, "No": 40} | {f"Yes, but from {n} only": 1 for n in range(4)}, False),
        ("Country", {f"Land {chr(65 + n)}": 2 + n % 5 for n in range(26)}, True),
    ],
)
def test_answers_that_recur_may_still_have_been_typed(header, cells, is_closed):
    assert (choices_in(header, Counter(cells)) is not None) == is_closed


def test_an_explanation_finds_its_question_by_number_or_in_a_text_column():
    found = questions(
        {
            f"1. {SUNDAYS}": YES_NO,
            "2. Do you drive?": YES_NO,
            "3. Please explain your answer to question 1": TEXTS,
            "4. What would you change?": TEXTS,
            "5. Why?": TEXTS,
        }
    )
    assert {topic: one.sides for topic, one in found.items()} == {
        f"1. {SUNDAYS}": True,
        "4. What would you change?": False,
    }


def test_the_reasons_for_yes_and_for_no_are_one_question():
    columns = {
        "If yes, why?": [TEXTS[0], "", TEXTS[2], ""],
        "If no, why not?": ["", TEXTS[1], "", ""],
    }
    (question,) = questions({SUNDAYS: YES_NO, **columns}).values()
    assert (question.title, question.blank) == (SUNDAYS, 1)


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("Q9. What is your full name? (optional)", ["Ann Lee", "Bo", "", ""], "name"),
        ("About you - Surname", ["Lee", "Lee", "Ray", "Ray"], "name"),
        ("Sent by", ["Ann Lee", "Bo Ray", "Cy Young", "Di O'Hara"], "name"),
        (
            "Please leave your email if you want a reply",
            ["", "a@b.org", "ring 960321", ""],
            "personal",
        ),
        ("Reply to", ["a@b.org", "c@d.org", "e@f.org", ""], "personal"),
        ("Where do you live?", ["AB1 2CD", "ab12cd", "EF3 4GH", ""], "personal"),
        ("What is your postcode?", ["AB1", "AB1", "AB2", "AB2"], "personal"),
        ("Address line 1", ["9 Bell Yard, by the old mill", "1 High St", "", ""], "personal"),
        (
            "Name and address",
            ["Ann Lee, 1 Mill Road, Ely", "Bo Ray, The Old Forge", "", ""],
            "name",
        ),
        ("To hear more, tell us who you are", ["Ann Lee of Ely, a@b.org", "", "", ""], "personal"),
        ("Which street do you live on?", ["Mill Road", "Mill Road", "Bell Yard", ""], "personal"),
        ("Do you check your email daily?", YES_NO, "closed"),
        ("What name should the park have?", ["Mill Park", "Lea", "Jubilee", "Ash Green"], "open"),
        ("Name of your organisation", ["Mill Trust", "Lea Ltd", "", ""], "kept"),
        ("Remarks", ["checked", "checked", "Checked", "checked"], "kept"),
        ("Comments", ["Imported from a paper form"] * 4, "kept"),
        ("Internal admin notes", ["checked"] * 4, "kept"),
        ("Remarks", ["Too loud", "", "", ""], "open"),
        ("Remarks", ["None"] * 4, "open"),
        ("Remarks", ["We ask the council to keep the pool open."] * 4, "open"),
        ("The pool is clean", ["Agree"] * 4, "closed"),
        ("Which pool do you use?", ["Lido"] * 4, "closed"),
        ("How many children do you have?", ["0", "2", "1", "2"], "closed"),
        ("When did you last visit?", ["01-02-2026", "03-02-2026", "04-02-2026", ""], "kept"),
    ],
)
def test_a_columns_role(header, cells, role):
    assert roles({header: cells, OTHER: TEXTS})[header] == role


def test_the_same_words_in_every_row_are_mapped_if_there_is_no_other_text():
    assert roles({"Comments": ["Save our pool"] * 4}) == {"Comments": "open"}


def test_personal_columns_stay_out_of_a_map_on_one_topic_unless_they_are_named():
    rows = pd.DataFrame({"Name": ["Ann Lee"] * 4, "Postcode": ["AB1"] * 4, "text": TEXTS, "n": "1"})
    assert list(read(rows, MapOptions(topic="cars")).cells)[2:] == ["text", "n"]
    assert "Postcode" in read(rows, MapOptions(topic="cars", group_by="postcode")).cells


def test_many_who_type_none_do_not_make_a_question_closed():
    typed = Counter(
        {"None": 200, "No": 90, "N/A": 40} | {f"Quicker by {n} minutes": 1 for n in range(9)}
    )
    assert choices_in(BENEFIT, typed) is None
    assert choices_in("Comments", Counter({"Please save our library": 90, "Close it": 2})) is None


@pytest.mark.parametrize(
    ("cells", "separator", "answers"),
    [
        ({"Yes, I do": 5, "Yes, I used to": 4, "No, I do not": 3}, None, None),
        ({"Bus, Car": 3, "Car": 2, "Walking, cycling (or e-bike, scooter), Car": 2}, ",", 3),
        ({"Parks, Gardens and Trees, Roads": 5, "Roads, Bins": 3, "Bins": 1}, ",", 3),
        ({"Bus;": 2, "Car;": 2}, ";", 2),
    ],
)
def test_tick_boxes_are_told_from_commas_in_an_answer(cells, separator, answers):
    found = choices_in("How do you travel?", Counter(cells))
    assert (found.separator, len(found.answers)) == (separator, answers or len(cells))


@given(st.data(), st.sampled_from([", ", ",", ";", "; ", "\n", "|"]))
def test_a_cell_gives_back_the_boxes_that_were_ticked(data, separator):
    offered = ["Books", "Talks, clubs", "Wi-Fi (free, fast)", "Books, music and film", "Café; shop"]
    ticked = data.draw(st.lists(st.sampled_from(offered), min_size=1, unique=True))
    known = {box.casefold() for box in offered}
    assert boxes_in(separator.join(ticked), separator.strip(" "), known) == ticked


def test_an_answer_or_a_group_is_the_same_however_it_is_spelt():
    spellings = ["Don't café", "don’t cafe\u0301.", " DON'T  CAFÉ", "Ｄon't café"]
    rows = pd.DataFrame({"a": spellings, "b": spellings, "text": TEXTS})
    reading = read(rows, MapOptions(topic="cars", closed_column="a", group_by="b"))
    assert reading.closed_answers["answer"].nunique() == reading.comments["group"].nunique() == 1


def test_what_was_written_in_is_counted_together_and_a_ranking_by_its_first_place():
    typed = [f"On my neighbour's horse number {n}" for n in range(3)]
    rows = pd.DataFrame(
        {
            "How do you travel?": ["Bus", "Car"] * 16 + ["Other", *typed],
            "Rank these": ["Roads;Parks;Bins;", "Parks;Roads;Bins;", "Parks;Bins;Roads;"] * 12,
        }
    )
    answers = read(rows, MapOptions()).closed_answers.groupby("question")["answer"].agg(Counter)
    assert answers.to_dict() == {
        "How do you travel?": {"Bus": 16, "Car": 16, "Other": 1, "Other (written in)": 3},
        "Rank these": {"Parks": 24, "Roads": 12},
    }


@pytest.mark.parametrize(("ticked", "unticked"), [("1", "0"), ("TRUE", "FALSE"), ("Checked", "")])
def test_a_column_for_each_box_with_marks_and_a_box_to_type_in(ticked, unticked):
    rows = pd.DataFrame(
        {
            f"{SERVICES} [Books]": [ticked, ticked, unticked, unticked],
            f"{SERVICES} [Maps]": [unticked] * 4,
            f"{SERVICES} [Computers]": [ticked, unticked, unticked, unticked],
            f"{SERVICES} [Other (please specify)]": ["", "", "I come for the chess club", ""],
        }
    )
    reading = read(rows, MapOptions())
    assert reading.closed[SERVICES].answers == ["Books", "Maps", "Computers", "Other"]
    assert reading.closed_answers["answer"].tolist() == ["Books", "Computers", "Books", "Other"]
    assert reading.comments["text"].tolist() == ["I come for the chess club"]


@pytest.mark.parametrize(
    "scale",
    [
        ["Strongly agree", "Tend to agree", "Neither", "Tend to disagree", "Don't know"],
        ["Extremely useful", "Very useful", "Moderately useful", "Slightly useful", "Not useful"],
        ["0", "2", "9", "10"],
    ],
)
def test_a_scale_keeps_its_order_whatever_the_counts(scale):
    counts = Counter({answer: 2 + place % 3 for place, answer in enumerate(scale)})
    assert as_choices("Rate it", counts).answers == scale


def test_each_option_takes_the_place_of_the_guess_for_its_kind(tmp_path):
    path = export(tmp_path, survey.surveymonkey, PEOPLE)
    named = {"text_column": "Other", "closed_column": "How satisfied", "group_by": "Which services"}
    reading = read([path], MapOptions(**named))
    assert list(reading.questions) == [OTHER]
    assert [one.title for one in reading.closed.values()] == [SERVICES, *survey.ROWS]
    assert (reading.groups, reading.tick_box_groups) == ({"group": SERVICES}, ["group"])


def test_a_long_table_and_a_long_header_need_no_options():
    rows = {"question": [SUNDAYS, SUNDAYS, "Your street", "Your street"], "answer": TEXTS}
    assert {topic: one.sides for topic, one in questions(rows).items()} == {
        SUNDAYS: True,
        "Your street": False,
    }
    long = [f"{'The council has a plan. ' * 20}What about {thing}?" for thing in ("bins", "parks")]
    assert [one.title for one in questions(dict.fromkeys(long, TEXTS)).values()] == long


def test_tables_of_one_folder_share_a_plan(tmp_path):
    (tmp_path / "a.csv").write_text(
        f"{SUNDAYS},Why?\n" + "Yes,It is my day off.\nNo,Too dear.\n" * 2
    )
    (tmp_path / "late.csv").write_text(f"WHY?,{SUNDAYS.lower()}\nI work all week.,YES\n")
    (tmp_path / "questionnaire.txt").write_text(SUNDAYS)
    reading = read([tmp_path], MapOptions())
    assert reading.closed_answers["answer"].tolist() == [*YES_NO, "Yes"]
    assert reading.comments["topic"].tolist() == [SUNDAYS] * 5
    assert "has no header" in reading.skipped["reason"].item()


def test_a_plan_comes_back_from_its_file_and_is_followed_as_corrected(tmp_path):
    path, file = export(tmp_path, everyone=PEOPLE), tmp_path / "plan.yaml"
    plan = plan_survey(path, out=file)
    assert read_plan(file).columns == [one.replace(reason="") for one in plan.columns]
    text = file.read_text()
    assert "Caldwell" not in text and "# it is not clearly" not in text.partition(BENEFIT)[0]
    kept, _, _ = text.partition(f'  - column: "{OTHER}"')
    kept = kept.replace(
        '  - column: "Timestamp"\n    role: kept', "  - column: timestamp\n    role: omitted"
    )
    file.write_text(kept.replace("role: open", "role: sides\n    wording: The new hours are good"))
    reading = read([path], MapOptions(), plan=read_plan(file))
    assert reading.questions[BENEFIT][:2] == ("The new hours are good", True)
    assert OTHER not in reading.questions
    assert not {"timestamp", "Timestamp", OTHER} & set(reading.cells)
    with pytest.raises(InputError, match="has been changed since"):
        plan_survey(path, out=file)


def test_a_column_that_is_only_given_the_role_closed_gets_its_answers_and_sides(tmp_path):
    (tmp_path / "plan.yaml").write_text(
        "columns: [{column: a, role: closed}, {column: b, role: explanation, explains: a},"
        " {column: c, role: closed}]"
    )
    rows = pd.DataFrame({"a": YES_NO, "b": TEXTS, "c": ["Bus;Car", "Car", "Bus", ""]})
    closed = read(rows, MapOptions(), plan=read_plan(tmp_path / "plan.yaml")).closed
    assert (closed["a"].positions, closed["c"].kind) == ({"Yes": "pro", "No": "con"}, "boxes")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("columns: [{column: a, role: opne}]", "columns.0.role: Input should be"),
        ("columns: [{column: a, role: open, wordign: b}]", "wordign: unknown key"),
        ("columns: [{column: a, role: explanation}]", "`explains` must be the header"),
        ("columns: [{column: a, role: open}, {column: a, role: id}]", "listed 2 times"),
        (
            "columns: [{column: absent, role: open}]",
            "has the column 'absent', which data frame lacks",
        ),
        ("columns: [", "not valid YAML"),
        ("", "not a valid plan"),
    ],
)
def test_a_mistake_in_a_plan_is_named(tmp_path, content, message):
    (tmp_path / "plan.yaml").write_text(content)
    with pytest.raises(InputError, match=message):
        read(pd.DataFrame({"a": TEXTS}), MapOptions(), plan=read_plan(tmp_path / "plan.yaml"))


@pytest.mark.parametrize(
    ("header", "number"),
    [("Q12 - Why?", "12"), ("3a. Why?", "3a"), ("2.1 Why?", "2.1"), ("Q4", "4")],
)
def test_a_questions_number(header, number):
    assert wording.number_of(header) == number


def test_a_rerun_does_not_need_the_file_of_a_questions_codes(tmp_path):
    rows, codes = pd.DataFrame({BENEFIT: TEXTS}), tmp_path / "codes.txt"
    codes.write_text("Air\nNoise\n")
    plan = plan_survey(rows)
    plan = plan.with_columns([plan.columns[0].replace(code_frame=str(codes))])
    first = map_arguments(rows, out=tmp_path / "map", plan=plan)
    codes.unlink()
    assert map_arguments(rows, out=tmp_path / "map").run["code_frame"] == first.run["code_frame"]
    assert [code["text"] for code in first.run["code_frame"]] == ["Air", "Noise"]
