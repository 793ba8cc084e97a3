"""Points, their names and their numbers, with stand-in models."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from argsift.grouping.clauses import name_candidates
from argsift.grouping.group import group
from argsift.maps.point_lists import numbers_in
from argsift.surveys.questions import Question
from argsift.text.words import says_something
from tests.maps import COMMENTS, TWO_POINTS, all_subjects, key_word_model, map_arguments
from tests.word_model import answers, grouped, members, word_model

TOPIC = "closing the street"


def test_points_are_per_side_and_count_comments():
    clusters = map_arguments(COMMENTS, TOPIC).clusters
    columns = ["cluster", "stance", "key_phrases", "comments", "sentences"]
    assert clusters[columns].to_numpy().tolist() == [
        [1, "pro", "air", 2, 3],
        [2, "pro", "noise", 2, 2],
        [3, "con", "", 3, 3],
    ]
    assert clusters["name"].tolist()[1:] == ["Less noise is good.", "Bad for trade."]


def test_cluster_numbers_are_unique_across_topics():
    rows = pd.concat([COMMENTS.assign(question=topic) for topic in ("trams", "buses")])
    result = map_arguments(rows, topic_column="question", unit="row")
    clustered = result.sentences.dropna(subset="cluster")
    assert clustered.groupby("cluster")[["topic", "stance"]].nunique().max().tolist() == [1, 1]
    assert clustered.groupby("cluster").size().tolist() == result.clusters["sentences"].tolist()
    assert set(result.clusters["topic"]) == {"trams", "buses"}


@pytest.mark.parametrize(
    ("texts", "sizes"),
    [
        (["Nothing to add"] * 30, []),
        (["good air"], []),
        (["good air", "bad air"], []),
        (["good air", "Good air."], [2]),
        (["bad air"] * 50, [50]),
        (["bad"] * 50, []),
    ],
)
def test_small_and_uniform_inputs_give_a_valid_map(texts, sizes):
    result = map_arguments(pd.DataFrame({"text": texts}), TOPIC)
    assert result.clusters["comments"].tolist() == sizes
    assert result.sentences["cluster"].count() == sum(sizes)


@pytest.mark.parametrize("shared_words", [0, 8])
def test_the_level_of_detail_follows_the_collection(shared_words):
    """With many shared words, answers on any two subjects are above the model's threshold."""
    texts = answers({"bus": 20, "tree": 14, "rent": 9}, shared_words)
    result = grouped([*texts, "Purple zebras juggle."])
    assert members(result) == [{"bus"}, {"tree"}, {"rent"}]
    assert result.sentences["cluster"].isna().tolist() == [False] * len(texts) + [True]
    if shared_words:
        plain = grouped(texts, threshold=word_model().encoder.cutoffs.cluster_threshold)
        assert members(plain) == [{"bus", "tree", "rent"}]
        assert plain.facts["topic"]["threshold"] < result.facts["topic"]["threshold"]


@pytest.mark.parametrize("seed", range(3))
def test_row_order_changes_nothing(seed):
    texts = answers({"bus": 12, "tree": 12, "rent": 5, "bus tree": 4}, seed=seed)
    texts += [text.upper() for text in texts[:3]]
    order = np.random.default_rng(seed).permutation(len(texts))
    first, second = grouped(texts), grouped([texts[place] for place in order])
    pd.testing.assert_frame_equal(first.clusters, second.clusters)
    pd.testing.assert_frame_equal(
        first.sentences.iloc[order].drop(columns="comment").reset_index(drop=True),
        second.sentences.drop(columns="comment"),
    )


def test_an_argument_with_two_points_has_a_further_one_on_its_side():
    model = key_word_model(vector=all_subjects)
    rows = map_arguments(TWO_POINTS, "cars", threshold=0.45, model=model).sentences.set_index(
        "text"
    )
    air, trade = rows.loc[["Good for air.", "Good for trade."], "cluster"]
    assert rows.loc["Good air, good air, good trade.", "cluster"] == air != trade
    assert rows["further_clusters"].dropna().to_dict() == {
        "Good air, good air, good trade.": str(trade)
    }
    assert rows["also_clusters"].isna().all()


def test_a_sentence_that_surely_makes_two_points_counts_under_both():
    rows = grouped([*answers({"bus": 15, "tree": 15}), "Bus bus tree tree."]).sentences
    also = numbers_in(rows["also_clusters"])
    assert also.index.tolist() == [30]
    assert {rows["cluster"][30], also[30]} == {1, 2}


def test_a_name_has_no_detail_that_only_one_member_gives():
    texts = [
        "Rents are too high in Millbrook.",
        "Rents are too high at 900 pounds.",
        "Rents are too high, write to ann@example.org.",
        "I think that rents are too high because my landlord doubled mine.",
        "High rents drove my cousin away.",
    ]
    assert grouped(texts).clusters["name"].tolist() == ["Rents are too high."]


@pytest.mark.parametrize("contact", ["ann@example.org", "+44 (0)20 7946 0000", "www.example.org/a"])
def test_contact_details_reach_no_name_or_key_phrase(contact):
    clusters = grouped([f"Rents high {word} {contact}" for word in ("now", "here")]).clusters
    assert clusters["name"].item().rstrip(".") in ("Rents high now […]", "Rents high here […]")
    assert clusters["key_phrases"].tolist() == ["rents high"]


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("However, I think that rents are high", ["Rents are high."]),
        ("Trees are nice but the cost is high.", [None, "The cost is high."]),
        (
            "It will cut noise, and shops will gain.",
            [None, "It will cut noise.", "Shops will gain."],
        ),
        ("I don't think it is safe because cars are slow.", [None]),
        ("If it is closed, and shops are empty, we lose.", [None]),
        ("There is a gap between rich and poor.", [None]),
        ("So many shops are empty.", [None]),
    ],
)
def test_a_clause_says_what_its_sentence_does(text, clauses):
    assert name_candidates(text, "en") == [clause or text for clause in clauses]


@pytest.mark.parametrize(
    ("language", "empty", "worded"),
    [
        (
            "en",
            "Nothing.|I don't know|Dear Councillor Smith,|I strongly object!|42|👍",
            "Fire|Work",
        ),
        (
            "en",
            "Thank you for your time.|Yours faithfully|Not sure",
            "Bad for trade|Hello Kitty ads should be banned from buses",
        ),
        ("de", "Keine Ahnung|Weiß nicht.|Nichts", "Lärm|Mehr Radwege"),
        ("fr", "Je ne sais pas|Rien", "L'argent"),
        ("zh", "。", "噪音"),
    ],
)
def test_what_says_something(language, empty, worded):
    assert [text for text in empty.split("|") if says_something(text, language)] == []
    assert [text for text in worded.split("|") if not says_something(text, language)] == []


def test_themes_have_no_side_and_leave_out_what_says_nothing():
    result = grouped(["Bus fares.", "Bus routes.", "Don't know", "Don't know", "Nothing"])
    assert result.clusters["stance"].tolist() == ["none"]
    assert result.sentences["cluster"].notna().tolist() == [True, True, False, False, False]
    assert result.facts["topic"]["comments_saying_nothing"] == 3


def test_a_theme_leaves_out_what_denies_its_name():
    texts = [f"Buses changed my life {word}." for word in ("hugely", "overnight", "forever")]
    result = grouped([*texts, "Buses haven't changed my life much at all, to be quite fair."])
    assert result.sentences["cluster"].notna().tolist() == [True, True, True, False]


def test_other_languages_get_the_multilingual_encoder_and_their_own_stop_words():
    model = replace(word_model(), encoder=word_model().encoder)
    texts = ["Der Lärm ist nicht schön.", "Der Lärm ist nicht gesund."]
    rows = pd.DataFrame({"text": texts, "comment": [0, 1]}).assign(
        topic="t", stance="none", confidence=1.0, language="de", form_text=False
    )
    clusters = group({"t": Question("t", False, "", True)}, rows, model).clusters
    assert (clusters["key_phrases"].tolist(), model.encoder.asked) == (["lärm"], [])
    assert group({"t": Question("t", False, "", False)}, rows, model).clusters.empty


@pytest.mark.parametrize(("multilingual", "count"), [(False, 1), (True, 0)])
def test_texts_that_only_the_multilingual_encoder_finds_alike_are_no_point(multilingual, count):
    model = word_model(lambda text: np.full(4, 0.5))
    rows = pd.DataFrame({"text": answers({"": 15}), "comment": range(15)}).assign(
        topic="t", stance="none", confidence=1.0, language="en", form_text=False
    )
    assert len(group({"t": Question("t", False, "", multilingual)}, rows, model).clusters) == count


def test_related_points_are_nested_under_a_broad_one():
    subjects = {"bus transit": 10, "tram transit": 9, "rent": 8, "tree": 7, "dog": 6}
    subjects |= dict.fromkeys(("park", "pool", "bin", "road", "shop"), 5)
    clusters = grouped(answers(subjects, repeats=(3, 3)), threshold=0.5).clusters
    assert clusters["parent"].fillna(0).tolist() == [1, 1] + [0] * 8
    assert clusters["parent_name"][0] == f"{clusters['name'][0][:-1]} (and related points)"


def test_a_form_letter_neither_shapes_nor_names_a_point_that_others_make():
    own = answers({"bus": 6, "tree": 6})
    letter = [f"Bus bus bus {word}." for word in ("now", "please", "too")] * 20
    letter += [f"Our harbour walls crumble {word}." for word in ("daily", "fast", "badly")] * 20
    before = grouped(own)
    after = grouped(own + letter, form_text=[False] * len(own) + [True] * len(letter))
    described = [
        set(map(tuple, one.clusters[["name", "key_phrases"]].to_numpy())) for one in (before, after)
    ]
    assert described[0] < described[1]
    assert after.sentences["cluster"].value_counts().tolist() == [66, 60, 6]


def test_points_keep_their_numbers_and_no_number_is_used_twice(tmp_path):
    def numbers(counts):
        texts = [f"Good for {subject}." for subject, count in counts.items() for _ in range(count)]
        clusters = map_arguments(pd.DataFrame({"text": texts}), TOPIC, out=tmp_path).clusters
        return dict(zip(clusters["name"], clusters["cluster"], strict=True))

    assert numbers({"air": 3, "cost": 2}) == {"Good for air.": 1, "Good for cost.": 2}
    assert numbers({"air": 3, "cost": 5}) == {"Good for air.": 1, "Good for cost.": 2}
    assert numbers({"air": 3}) == {"Good for air.": 1}
    assert numbers({"air": 3, "trade": 9}) == {"Good for air.": 1, "Good for trade.": 3}
