"""Several questions, closed answers, labels, groups and languages, with stand-in models."""

from pathlib import Path

import pandas as pd
import pytest

from argsift import InputError
from argsift.surveys.given_positions import positions_of
from argsift.surveys.options import MapOptions
from argsift.surveys.reading import read
from argsift.text.languages import languages_of
from tests.maps import COMMENTS, map_arguments

FILES = Path(__file__).with_name("survey_files")
SURVEY = FILES / "several_questions.csv"
WHY = "Q2 - Please explain your answer to question 1"
HOW = "Q3 - How else could we improve the library?"


def question(topic, **options):
    return read(
        pd.DataFrame({"text": ["Some words."]}), MapOptions(topic=topic, **options)
    ).questions[topic]


def test_each_column_is_a_question_and_a_closed_answer_goes_with_its_reason():
    result = map_arguments(SURVEY, text_column=["q2", "Q3"], position_column="Q1")
    topics = result.run["topics"]
    assert {topic: (topics[topic]["text"], topics[topic]["sides"]) for topic in topics} == {
        WHY: ("Should the library stay open until nine?", True),
        HOW: ("How else could we improve the library?", False),
    }
    positions = result.positions.groupby("topic")["position"].agg(list)
    assert positions.to_dict() == {WHY: ["pro", "con"] * 3, HOW: ["none"] * 4}
    assert (result.run["counts"]["comments"], result.run["counts"]["people"]) == (10, 6)


def test_a_long_table_has_its_questions_in_a_column():
    result = map_arguments(FILES / "long_form.csv", topic_column="question")
    assert list(result.run["topics"]) == ["Should the library stay open until nine?"]
    assert result.skipped["reason"].tolist() == ["no answer to 'What is your age?' has words"] * 6


def test_a_person_counts_once_and_each_file_has_its_own_ids(tmp_path):
    rows = pd.DataFrame(
        {"id": ["a", "a", "b"], "text": ["Good air.", "Good for air.", "Good air!"]}
    )
    for name in ("one.csv", "two.csv"):
        rows.to_csv(tmp_path / name, index=False)
    clusters = map_arguments(tmp_path, "cars").clusters
    assert clusters[["comments", "people"]].to_numpy().tolist() == [[6, 4]]


def test_every_group_column_is_kept():
    rows = COMMENTS.assign(**{"Age band": ["Under 18", "65+"] * 5})
    result = map_arguments(rows, "cars", group_by=["who", "Age"])
    assert result.run["groups"] == {"group": "who", "group_2": "Age band"}
    assert result.positions[["group", "group_2"]].head(2).to_numpy().tolist() == [
        ["Resident", "Under 18"],
        ["Resident", "65+"],
    ]


def test_a_prefix_must_start_one_column_alone():
    rows = pd.DataFrame([["Good air.", "Bad air.", "x"]], columns=["Q1 Why?", "Q10 How?", "Q10 b"])
    assert map_arguments(rows, text_column="Q1").positions["text"].tolist() == ["Good air."]
    with pytest.raises(InputError, match="several columns that start with 'Q10'"):
        map_arguments(rows, text_column="Q10")


def test_closed_answers_that_cannot_be_paired_are_refused():
    with pytest.raises(InputError, match="which text column explains"):
        map_arguments(SURVEY, text_column="Q2", position_column=["Q1", "Q3"])


@pytest.mark.parametrize(
    "topic",
    [
        "nuclear energy",
        "We should ban cars",
        "Should trains stop at Newton?",
        "Is the new bridge worth its cost? Please say why.",
        "We plan to close the pool. Do you agree, and why?",
        "Q4. Do you agree that fees should rise? Please explain why.",
        "To what extent do you agree or disagree with the plan?",
        "How strongly do you support the new bus lane?",
        "What do you think of the cycle lane?",
        "What are your views on the proposal to close the pool?",
        "Whaling",
        "List prices should be capped",
        "Anyone over 16 should have the vote",
        "WHO membership",
        "Where possible, the council should plant trees",
    ],
)
def test_a_subject_a_proposal_or_a_yes_no_question_has_sides(topic):
    assert question(topic).sides
    assert not question(topic, sides="no").sides


@pytest.mark.parametrize(
    "topic",
    [
        "How could we improve the park?",
        "What should the council do about traffic?",
        "Why do you support the scheme?",
        "Which services matter most to you?",
        "Q7 - Any other comments?",
        "Do you have any further comments?",
        "Is there anything else you would like to tell us?",
        "If you could change one thing, what would it be?",
        "Please describe your experience of the clinic.",
        "Tell us what you like about living here",
        "In what ways has AI changed your life?",
        "Additional comments",
        "Could you tell us about your visit?",
        "how could we improve the park",
        "Suggestions for improving the library",
    ],
)
def test_an_open_question_has_none(topic):
    assert not question(topic).sides
    assert question(topic, sides="yes").sides


@pytest.mark.parametrize(
    ("position", "answers"),
    [
        ("pro", ["YES", "Strongly agree", "Tend to agree", "Support", "5 - Agree strongly"]),
        ("pro", ["In favor", "I agree", "Yes, definitely", "Positive"]),
        ("con", ["No", "Strongly disagree", "Object", "Do not support", "Don’t agree", "Opposed"]),
        ("mixed", ["Neither agree nor disagree", "Not sure", "Neutral", "Don't know"]),
        ("none", ["No opinion", "none"]),
        (None, ["Not Answered", "N/A", "-", "Prefer not to say"]),
    ],
)
def test_usual_closed_answers(position, answers):
    assert positions_of(answers, {}) == (dict.fromkeys(answers, position) if position else {})


def test_other_closed_answers_are_refused_by_name_until_they_are_mapped():
    rows = pd.DataFrame({"scale": ["1", "5", "-1", ""], "text": ["Good air."] * 4})
    with pytest.raises(InputError, match="has '-1', '1', '5', which .* --position-value '-1=pro'"):
        map_arguments(rows, "cars", position_column="scale")
    values = {"1": "con", "5": "pro", "-1": "mixed"}
    result = map_arguments(rows, "cars", position_column="scale", position_values=values)
    assert result.positions[["position", "decided_by"]].to_numpy().tolist() == [
        ["con", "closed answer"],
        ["pro", "closed answer"],
        ["mixed", "closed answer"],
        ["pro", "model"],
    ]


def test_a_label_outranks_the_text_and_the_closed_answer(tmp_path):
    (tmp_path / "labels.csv").write_text("My labels\n\nID;Position\n003;For\n001; Mixed\n004;\n")
    rows = COMMENTS.assign(agree="No")
    result = map_arguments(rows, "cars", labels=tmp_path / "labels.csv", position_column="agree")
    positions = result.positions.set_index("id")
    assert positions.loc[["001", "003", "004"], "position"].tolist() == ["mixed", "pro", "con"]
    assert positions.index[positions["decided_by"] == "label"].tolist() == ["001", "003"]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"id": ["ANON-9"], "position": ["pro"]}, "row 1: no comment has the id 'ANON-9'"),
        ({"id": ["ANON-2"] * 2, "position": ["pro", "con"]}, "row 2: .* already has the label pro"),
        ({"id": ["ANON-2"], "position": ["great"]}, "'great'"),
        ({"id": ["ANON-2"], "side": ["pro"]}, "no column 'position'"),
    ],
)
def test_labels_that_cannot_be_used_are_named(labels, message):
    with pytest.raises(InputError, match=message):
        map_arguments(SURVEY, text_column="Q2", labels=pd.DataFrame(labels))


def test_a_label_needs_its_topic_only_where_several_questions_have_sides():
    survey = {"inputs": SURVEY, "text_column": ["Q2", "Q3"]}
    labels = pd.DataFrame({"id": ["ANON-1"], "position": ["con"]})
    for options, topic in [
        ({"position_column": "Q1", "labels": labels}, WHY),
        ({"sides": "yes", "labels": labels.assign(topic=HOW.upper())}, HOW),
    ]:
        positions = map_arguments(**survey, **options).positions
        assert positions.dropna(subset="label")["topic"].tolist() == [topic]
    with pytest.raises(InputError, match="several questions. Add a topic column"):
        map_arguments(**survey, sides="yes", labels=labels)


@pytest.mark.parametrize(
    ("question", "sides"),
    [
        ("Soll die Bibliothek länger öffnen?", True),
        ("La bibliothèque doit-elle ouvrir plus tard ?", True),
        ("¿Debería la biblioteca abrir más tarde?", True),
        ("We should keep the library open for longer", True),
        ("Was soll die Bibliothek besser machen?", False),
        ("Que faut-il changer ?", False),
        ("Öffnungszeiten", False),
    ],
)
def test_a_question_in_another_language_has_sides_only_if_that_is_clear(question, sides):
    result = map_arguments(FILES / "german.csv", question)
    (topic,) = result.run["topics"].values()
    assert (topic["sides"], topic["multilingual"]) == (sides, True)
    assert set(result.positions["language"]) == {"de"}


def test_short_and_unclear_texts_take_the_language_of_the_rest():
    english = ["Longer journeys", "Too expensive, unsafe, noisy", "No.", "Pedestrianisation rules"]
    french = ["Les commerces du centre vont perdre leurs clients.", "Non."]
    chinese = ["图书馆应该延长开放时间，方便上班族使用。"]
    sure = ["The shops would lose their trade."] * 2
    assert languages_of(sure + english + french + chinese) == ["en"] * 6 + ["fr", "en", "zh"]
    assert languages_of(french) == ["fr", "fr"]
