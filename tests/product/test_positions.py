"""How a comment gets its position and its sentences their sides, with a scripted model."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from argsift.judging.adaptation import self_trained, taught
from argsift.judging.evidence import windows_of
from argsift.judging.judge import judge
from argsift.surveys.questions import Question, are_foreign
from tests.maps import map_arguments
from tests.stand_ins import StandInClassifier, StandInEncoder, stand_in_model

TOPIC = "Should the council close the pool?"
SUBJECTS = ["cost", "swim", "heat", "kids"]
VERDICTS = {"I object": -8, "Yes please": 8}


def bracketed(claim, text):
    """The log-odds are the sum of the numbers in brackets. A text with none takes no side."""
    numbers = [float(number) for number in re.findall(r"\[(\S+)\]", text)]
    numbers += [odds for verdict, odds in VERDICTS.items() if verdict in text]
    weighs_both = "I'm torn" in text and abs(sum(numbers)) < 5
    side, pro = 0.96 if numbers and not weighs_both else 0.02, expit(sum(numbers))
    return [side * pro, side * (1 - pro), 1 - side]


def scripted(**manifest):
    encoder = StandInEncoder(lambda text: [float(word in text) for word in SUBJECTS])
    return stand_in_model(StandInClassifier(bracketed), encoder, max_tokens=64, **manifest)


def judged(texts, model=None, sides=True, multilingual=False, whole=True, **columns):
    """`|` parts a comment's sentences."""
    columns = {"label": None, "closed_answer": None, "language": "en"} | columns
    comments = pd.DataFrame({"text": texts, **columns}).astype("str").assign(campaign=pd.NA)
    comments["comment"] = comments.index
    sentences = comments.assign(text=comments["text"].str.split("|")).explode(
        "text", ignore_index=True
    )
    comments["text"] = comments["text"].str.replace("|", " ")
    question = Question(TOPIC, sides, "", multilingual)
    sentences = sentences[["comment", "language", "text"]]
    return judge(question, comments, sentences, model or scripted(), whole_comments=whole)


@pytest.mark.parametrize(
    ("text", "position", "stances"),
    [
        ("I object.", "con", ["con"]),
        ("My bill will go up [-4].", "con", ["con"]),
        ("Dear Sir,|Yes please|It loses money [3].", "pro", ["none", "pro", "pro"]),
        (
            "It would free the site [1].|We swim daily [-5].|I object.",
            "con",
            ["con", "con", "con"],
        ),
        ("It would save a lot [6].|We swim daily [-5].|I object.", "con", ["pro", "con", "con"]),
        ("It is dear [3].|We swim daily [-3].|I'm torn.", "mixed", ["pro", "con", "none"]),
        ("I'm torn.|But we swim daily [-9].", "con", ["none", "con"]),
        ("It is dear [3].|I'm torn.", "none", ["pro", "none"]),
        ("When is the meeting?", "none", ["none"]),
    ],
)
def test_a_comment_has_one_position_and_its_sentences_are_read_in_its_light(
    text, position, stances
):
    result = judged([text])
    assert result.comments["position"].item() == position
    assert result.sentences["stance"].tolist() == stances


def test_the_end_of_a_long_comment_counts_and_a_lone_sentence_is_read_once():
    model = scripted()
    long = "|".join([*(f"This is line {n}." for n in range(200)), "We swim daily [-4]."])
    result = judged([long, "word " * 500 + "[4]", "It is dear [3]."], model)
    assert result.comments["position"].tolist() == ["con", "pro", "pro"]
    assert model.classifier.asked.count("It is dear [3].") == 1


def test_windows_keep_every_word_in_order_and_within_their_size():
    random = np.random.default_rng(0)
    for _ in range(30):
        sentences = [
            " ".join(map(str, random.integers(999, size=n))) for n in random.integers(1, 40, 9)
        ]
        windows = windows_of(sentences, 60)
        assert " ".join(windows) == " ".join(sentences)
        assert max(map(len, windows)) <= 60


def test_given_positions_are_final_and_settle_their_sentences():
    texts = [
        "It is dear [9].",
        "It is dear [9].|We swim [-4].",
        "It is dear [9].",
        "It is dear [2].",
    ]
    result = judged(
        texts, closed_answer=["con", "con", "pro", "pro"], label=[None, None, "none", None]
    )
    assert result.comments["position"].tolist() == ["con", "con", "none", "pro"]
    assert result.comments["text_position"].tolist() == ["pro"] * 4
    assert result.comments["decided_by"][1:3].tolist() == ["closed answer", "label"]
    assert result.sentences["stance"].tolist() == ["con", "pro", "con", "none", "pro"]


def misread(count):
    """Those who speak of swimming object, and the model takes them for supporters."""
    return [f"{['The cost', 'We swim'][n % 2]} number {n} [1]." for n in range(count)]


def test_labels_teach_the_rest_in_any_order_of_rows():
    texts, labels = np.array(misread(60)), np.array(["pro", "con"] * 10 + [None] * 40)
    assert set(judged(texts).comments["position"]) == {"pro"}
    result = judged(texts, label=labels).comments
    assert result["position"].tolist() == ["pro", "con"] * 30
    order = np.random.default_rng(0).permutation(60)
    shuffled = judged(texts[order], label=labels[order]).comments.set_index(order).sort_index()
    pd.testing.assert_series_equal(shuffled["confidence"], result["confidence"], check_index=False)


def test_each_comment_goes_to_a_classifier_that_knows_its_language():
    model = replace(scripted(), multilingual_classifier=StandInClassifier(bracketed))
    texts = ["It is dear [3].", "Wir schwimmen [-3].", "We swim [-3]."]
    result = judged(texts, model, language=["en", "de", "en"])
    assert result.comments["position"].tolist() == ["pro", "con", "con"]
    assert model.multilingual_classifier.asked == texts[1:2]
    assert model.classifier.asked == texts[::2]


def test_under_a_german_question_english_comments_need_the_multilingual_classifier():
    question = Question("Soll die Gemeinde das Schwimmbad im Herbst schließen?", True, "", True)
    assert are_foreign(question, ["en", "de"], ["en"]).tolist() == [True, True]
    assert are_foreign(question._replace(text=TOPIC), ["en", "de"], ["en"]).tolist() == [
        False,
        True,
    ]


def test_the_second_reader_settles_only_the_doubtful_and_fast_leaves_it_out():
    texts = ["It is dear [9].", "Oh, lovely [1].", "When is it?"]
    model = scripted(second_reader=StandInClassifier(lambda claim, text: [0.01, 0.98, 0.01]))
    assert judged(texts, model.for_speed()).comments["position"].tolist() == ["pro", "pro", "none"]
    assert model.second_reader.asked == []
    result = judged(texts, model)
    assert result.comments["position"].tolist() == ["pro", "con", "none"]
    assert result.sentences["stance"].tolist() == ["pro", "con", "none"]
    assert model.second_reader.asked == texts[1:2]


def test_an_open_question_has_no_sides_and_a_search_no_context():
    model, text = scripted(), "It would free the site [1].|We swim daily [-9]."
    assert judged([text], model, sides=False).comments["position"].item() == "none"
    assert judged([text], model, whole=False).sentences["stance"].tolist() == ["pro", "con"]
    assert model.classifier.asked == text.split("|")


def test_no_row_is_predicted_from_its_own_label():
    random = np.random.default_rng(0)
    vectors, targets = 3 * np.eye(200), random.integers(2, size=200).astype(float)
    log_odds = taught(np.zeros(200), vectors, np.arange(200), targets).log_odds
    assert ((log_odds > 0) == targets).mean() < 0.6


def test_self_training_mends_an_outlier_and_a_form_letter_counts_once():
    vectors = np.eye(2)[[0] * 36 + [1] * 4]
    log_odds = np.array([-0.2] + [2.0] * 35 + [-2.0] * 3 + [0.2])
    adapted = self_trained(log_odds, vectors, np.arange(40))
    assert (adapted > 0).tolist() == [True] * 36 + [False] * 4
    copies = np.array([*range(40), *[5] * 500])
    np.testing.assert_allclose(
        self_trained(log_odds[copies], vectors[copies], copies)[:40], adapted
    )


@pytest.mark.parametrize("header", ["text", "Should the pool be closed?"])
def test_german_comments_get_sides_from_the_models_that_know_german(header):
    texts = [f"Das Schwimmbad ist für unsere Stadt einfach viel zu teuer [{n}]." for n in (3, -3)]
    frame, topic = pd.DataFrame({header: texts}), TOPIC if header == "text" else None
    for languages, multilingual in [(["en"], True), (["en", "de"], False)]:
        other = StandInClassifier(bracketed)
        model = replace(scripted(languages=languages), multilingual_classifier=other)
        result = map_arguments(frame, topic, model=model)
        assert result.positions["position"].tolist() == ["pro", "con"]
        [question] = result.run["topics"].values()
        assert question["multilingual"] == bool(other.asked) == multilingual
