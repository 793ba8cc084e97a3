"""Answers that are "none" or "don't know"."""

import pandas as pd

import argsift
from argsift.argument_map import tables_of
from argsift.judging.answer_kinds import answer_kinds
from argsift.outputs.remarks import about_question
from tests.maps import Review, map_arguments

BENEFIT = "What is the biggest benefit?"
KNOWN_MISSES = {"It is difficult to say"}
ANSWERS = [
    *("None", "none at all", "Nothing. It is bad for trade.", "None, it has been a nuisance"),
    *("Don't know", "Not sure", "Not sure. Good air, perhaps.", "Good air.", "The air is good."),
    *("", "N/A"),
]


def test_the_shipped_encoder_knows_other_wordings():
    expected = {
        "nothing": ["No benefit that I can see", "There really isn't any", "I can't think of one"],
        "dont_know": ["I honestly have no idea", "It is difficult to say", "I'm not too sure"],
        "text": ["No potholes", "Nothing for older people to do", "Quicker buses", "Not so noisy"],
    }
    texts = sum(expected.values(), [])
    sentences = pd.DataFrame({"text": texts, "comment": range(len(texts))})
    kinds = answer_kinds(BENEFIT, sentences, argsift.load_model().encoder)
    wrong = {text for text, kind in zip(texts, kinds, strict=True) if text not in expected[kind]}
    assert wrong <= KNOWN_MISSES


def test_none_is_a_theme_and_dont_know_and_blanks_are_counted_apart_after_each_edit(tmp_path):
    rows = pd.DataFrame({"id": range(len(ANSWERS)), BENEFIT: ANSWERS})
    result = map_arguments(rows, out=tmp_path)
    assert result.positions["answer_kind"].tolist() == [
        *["nothing"] * 4,
        *["dont_know"] * 2,
        *["text"] * 3,
    ]
    assert result.clusters["comments"].tolist()[0] == 4

    def remarks():
        tables = tables_of(argsift.ArgumentMap.load(tmp_path))
        return " ".join(remark.text for remark in about_question(tables, BENEFIT))

    assert "Counted apart: 2 did not know, 2 left it blank." in remarks()
    with Review(tmp_path) as review:
        review.exclude_comment(4)
    assert "Counted apart: 1 did not know, 2 left it blank." in remarks()


def test_a_late_none_joins_the_theme_under_its_new_name(tmp_path):
    def mapped(answers):
        rows = pd.DataFrame({"id": range(len(answers)), BENEFIT: answers})
        return map_arguments(rows, out=tmp_path).clusters.set_index("name")

    number = mapped(ANSWERS).loc["None or nothing", "cluster"]
    with Review(tmp_path) as review:
        review.rename_point(int(number), "No benefit")
    assert mapped([*ANSWERS, "Nil", "NOTHING!"])["comments"].to_dict()["No benefit"] == 6


def test_a_users_own_codes_take_none_and_dont_know():
    codes = pd.DataFrame({"key_point": ["Good air", "Nothing", "Don't know"]})
    clusters = map_arguments(pd.DataFrame({BENEFIT: ANSWERS}), key_points=codes).clusters
    counts = clusters.set_index("name")["comments"]
    assert (counts["Nothing"], counts["Don't know"]) == (4, 3)
    assert "None or nothing" not in counts


def test_none_is_no_finding_under_any_other_comments():
    result = map_arguments(pd.DataFrame({"Any other comments?": ANSWERS}))
    assert result.positions["answer_kind"].tolist()[:2] == ["no_comment"] * 2
    assert result.sentences["cluster"].head(2).isna().all()
