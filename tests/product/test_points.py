"""Points, their names and their numbers, with stand-in models."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from argsift.argument_map import tables_of
from argsift.grouping.claims import claims_in
from argsift.grouping.clauses import clauses_of
from argsift.grouping.frame import as_frame
from argsift.grouping.group import group, settled_positions
from argsift.grouping.matching import EVEN_FOR_A_CLAIM, Matcher
from argsift.grouping.nesting import nested
from argsift.grouping.suggestions import likely_duplicates, more_like, would_join
from argsift.maps.point_lists import numbers_in
from argsift.surveys.questions import Question
from tests.maps import COMMENTS, KEY_WORDS, TWO_POINTS, all_subjects, key_word_model, map_arguments
from tests.stand_ins import StandInClassifier
from tests.word_model import answers, grouped, members, word_counts, word_model

TOPIC = "closing the street"
PLACES = ["here", "there", "uptown", "downtown"]
THEME = {"topic": "t", "stance": "none", "confidence": 1.0, "lean": np.nan}
THEME |= {"form_text": False, "concedes": False}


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
        (["When is it?"] * 30, []),
        (["good air"], []),
        (["good air", "bad air"], []),
        (["good air", "Good air."], [2]),
        (["bad air"] * 50, [50]),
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
    no_opinion = word_model(
        support=lambda point, text: [EVEN_FOR_A_CLAIM, 0.0, 1 - EVEN_FOR_A_CLAIM]
    )
    result = grouped([*texts, "Purple zebras juggle."], model=no_opinion)
    assert members(result) == [{"bus"}, {"tree"}, {"rent"}]
    assert result.sentences["cluster"].isna().tolist() == [False] * len(texts) + [True]
    if shared_words:
        plain = grouped(texts, threshold=word_model().encoder.cutoffs.cluster_threshold)
        assert members(plain) == [{"bus", "tree", "rent"}]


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
    rows = grouped(
        [*answers({"bus": 15, "tree": 15, "rent": 15}, repeats=(5,)), "Bus bus tree tree."]
    ).sentences
    also = numbers_in(rows["also_clusters"])
    assert also.index.tolist() == [45]
    assert {rows["cluster"][45], also[45]} == {rows["cluster"][0], rows["cluster"][15]}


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
    texts = [f"Rents high {word} {contact}" for word in ("now", "here")]
    assert grouped(texts).clusters.empty
    clusters = grouped([*texts, "Rents high, sad to say"]).clusters
    assert clusters[["name", "key_phrases"]].to_numpy().tolist() == [
        ["Rents high, sad to say.", "rents high"]
    ]


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Dear Councillor Example,We need more buses.", ["We need more buses."]),
        ("Dear Mr. Example, we need more buses", ["We need more buses."]),
        ("We need more buses. Thank you for your time.", ["We need more buses."]),
        (
            "Thanks for your plan, it will ruin trade.",
            ["Thanks for your plan, it will ruin trade."],
        ),
        ("12. We need more buses.", ["We need more buses."]),
        ("Yours faithfully, A. Example", []),
        ("The buses are shit.", []),
        ("We need more buses and", []),
        ("We need more…", []),
        ("Scunthorpe needs classes.", ["Scunthorpe needs classes."]),
        ("Buses " * 30, []),
        ("42 👍", []),
    ],
)
def test_only_a_printable_claim_can_be_a_name(text, claims):
    assert claims_in(text, "en") == claims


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
        ("It is a park that can and should be kept.", [None]),
        ("It should follow economic and social needs.", [None]),
        (
            "We should close it because children play there.",
            [None, "We should close it.", "Children play there."],
        ),
        ("Noise: lorries are loud.", [None, "Lorries are loud."]),
    ],
)
def test_a_clause_says_what_its_sentence_does(text, clauses):
    assert clauses_of(text, "en") == [clause or text for clause in clauses]


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "My bill will go up."), ("es", "Más empleo."), ("de", "Mehr Zeit.")],
)
def test_no_list_of_words_keeps_a_text_out(language, text):
    rows = pd.DataFrame({"text": [text] * 2, "comment": [0, 1], "language": language}).assign(
        **THEME
    )
    question = Question("t", False, "", multilingual=language != "en")
    assert group({"t": question}, rows, word_model()).clusters["name"].tolist() == [text]


def test_opposite_wishes_are_two_themes():
    wishes = [f"{wish} bike lanes {where}." for wish in ("More", "Fewer") for where in PLACES]
    result = grouped([*wishes, "More bike lanes.", *answers({"rent": 5})])
    assert sorted(map(sorted, members(result))) == [["Fewer"], ["More"], ["rent"]]
    assert result.sentences["cluster"].notna().all()


def test_the_name_is_the_claim_that_the_others_support():
    def support(point, text):
        return [0.9, 0.05, 0.05] if point == "Buses run late too." else [0.5, 0.05, 0.45]

    texts = [f"Buses run late {word}." for word in ("often", "too", "daily")]
    assert grouped(texts, model=word_model(support=support)).clusters["name"].tolist() == [texts[1]]


def test_a_text_that_the_classifier_finds_unrelated_needs_a_closer_subject():
    texts = [
        *(f"Bus fares rise {place}." for place in PLACES),
        "Bus fares, clean seats, new paint, more room.",
    ]

    def support(point, text):
        return [0.01, 0.01, 0.98] if "paint" in text else [0.9, 0.05, 0.05]

    codes = {"kept": {"topic": as_frame([{"cluster": 1, "stance": "none", "name": "Bus fares"}])}}
    assert grouped(texts, **codes).sentences["cluster"].notna().all()
    rows = grouped(texts, model=word_model(support=support), **codes).sentences
    assert rows["cluster"].notna().tolist() == rows["typical"].tolist() == [True] * 4 + [False]


def test_an_aside_joins_a_point_of_its_writers_side_and_a_doubt_is_settled():
    texts = [f"Buses run late {place}." for place in PLACES] + ["Buses run late, I find."] * 4
    stances = ["con"] * 4 + ["none", "none", "pro", "pro"]
    leans = [0.0] * 4 + [0.1, np.nan, 0.6, 0.95]
    texts[-1] = "Late running hardly matters."
    rows = grouped(texts, stances, columns={"lean": leans}).sentences
    assert rows["stance"].tolist()[4:] == ["con", "none", "con", "pro"]
    assert rows["cluster"].notna().tolist()[4:] == [True, False, True, False]
    comments = pd.DataFrame({"comment": [6, 7], "position": "pro", "text_position": "pro"})
    for decided_by, positions in [("model", ["con", "pro"]), ("closed answer", ["pro", "pro"])]:
        settled = settled_positions(comments.assign(decided_by=decided_by, confidence=0.6), rows)
        assert settled["position"].tolist() == positions


def test_an_opponents_sentence_does_not_name_a_point():
    texts = ["Buses would be quicker.", "Buses would be quicker through town at night."]
    clusters = grouped(texts, "pro", columns={"concedes": [True, False]}).clusters
    assert clusters["name"].tolist() == texts[1:]


def test_a_language_that_few_write_joins_the_points_through_the_multilingual_encoder():
    english = word_model()
    other = word_model(lambda text: word_counts(text.replace("Der Lärm", "Noise noise")))
    model = replace(english, multilingual_encoder=other.encoder)
    texts = [*(f"Noise noise {place}." for place in PLACES), "Der Lärm."]
    rows = grouped(texts, model=model, columns={"language": ["en"] * 4 + ["de"]}).sentences
    assert rows["cluster"].tolist() == [1] * 5
    assert "Der Lärm." not in english.encoder.asked


def test_other_languages_have_their_own_stop_words():
    texts = ["Der Lärm ist nicht schön.", "Der Lärm ist nicht gesund."]
    rows = pd.DataFrame({"text": texts, "comment": [0, 1], "language": "de"}).assign(**THEME)
    clusters = group({"t": Question("t", False, "", True)}, rows, word_model()).clusters
    assert clusters["key_phrases"].tolist() == ["lärm"]


@pytest.mark.parametrize(("multilingual", "count"), [(False, 1), (True, 0)])
def test_texts_that_only_the_multilingual_encoder_finds_alike_are_no_point(multilingual, count):
    model = word_model(lambda text: np.full(4, 0.5))
    rows = pd.DataFrame({"text": answers({"": 15}), "comment": range(15), "language": "en"})
    question = Question("t", False, "", multilingual)
    assert len(group({"t": question}, rows.assign(**THEME), model).clusters) == count


def test_a_broad_points_name_is_true_of_all_beneath_it():
    def entailment(point, text):
        words, said = (set(one.lower().strip(".").split()) for one in (point, text))
        return [0.99, 0.0, 0.01] if words <= said else [0.01, 0.0, 0.99]

    names = ["Cars pollute", "Cars pollute school yards at noon", "Cars queue", "Pollute cars"]
    points = as_frame([{"stance": "pro", "name": name, "examples": name} for name in names])
    matcher = Matcher(Question("t", True, "", False), word_model(support=entailment))
    frame = nested(matcher, points)
    assert frame[["name", "parent_name"]].to_numpy().tolist() == [
        ["Cars pollute", "Cars pollute"],
        ["Cars pollute school yards at noon", "Cars pollute"],
        ["Cars queue", ""],
    ]


def test_a_long_list_loses_its_smallest_points():
    sizes = {f"subject{letter}": 10 for letter in "abcdefghijklm"} | {"rare": 2}
    found = members(grouped(answers(sizes, repeats=(6,))))
    assert sorted(word for (word,) in found) == sorted(set(sizes) - {"rare"})


@pytest.mark.parametrize("seed", range(4))
def test_every_member_is_on_its_points_side_and_does_not_deny_it(seed):
    random = np.random.default_rng(seed)
    texts = answers({"bus": 20, "tree": 15, "rent": 10}, seed=seed, repeats=(4,))
    texts = [f"{random.choice(['more', 'fewer'])} {text}" for text in texts]
    leans = random.random(len(texts))
    result = grouped(texts, list(np.where(leans > 0.5, "pro", "con")), columns={"lean": leans})
    rows = result.sentences.merge(result.clusters, on="cluster", suffixes=("", "_point"))
    assert len(rows) > 30
    assert rows["stance"].equals(rows["stance_point"])
    assert (rows["text"].str[:4] == rows["name"].str[:4].str.lower()).all()


def test_a_kept_frame_takes_the_late_text_and_the_rest_gives_candidates():
    kept = as_frame([{"cluster": 7, "stance": "none", "name": "Transit", "examples": "bus bus"}])
    result = grouped(answers({"bus": 3, "tree": 3}, repeats=(4,)), kept={"topic": kept})
    assert result.clusters[["cluster", "candidate"]].to_numpy().tolist() == [[1, True]]
    assert result.sentences["cluster"].tolist() == [7] * 3 + [1] * 3


def test_a_review_is_offered_quotes_and_duplicates():
    texts = [f"Good for {subject}." for subject in ("air", "air", "trade", "trade", "cost")]
    tables = tables_of(map_arguments(pd.DataFrame({"text": texts}), TOPIC))
    assert would_join(tables, KEY_WORDS, TOPIC, "pro", "Low cost")["text"].tolist() == texts[4:]
    assert would_join(tables, KEY_WORDS, TOPIC, "con", "High cost").empty
    assert likely_duplicates(tables, KEY_WORDS, TOPIC).empty
    moved = replace(
        tables,
        sentences=tables.sentences.assign(
            cluster=[1, 2, 2, 2, 2], typical=[True, True, False, False, False]
        ),
    )
    assert more_like(moved, KEY_WORDS, TOPIC, 1)["sentence"].tolist() == [1]
    assert likely_duplicates(moved, KEY_WORDS, TOPIC)[["point", "other"]].to_numpy().tolist() == [
        [1, 2]
    ]


def test_a_form_letter_neither_shapes_nor_names_a_point_that_others_make():
    own = answers({"bus": 6, "tree": 6})
    letter = [f"Bus bus bus {word}." for word in ("now", "please", "too")] * 20
    letter += [f"Our harbour walls crumble {word}." for word in ("daily", "fast", "badly")] * 20
    before = grouped(own)
    after = grouped(own + letter, columns={"form_text": [False] * len(own) + [True] * len(letter)})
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


def test_fast_asks_the_classifier_about_no_point():
    model = key_word_model()
    model.classifier.support = lambda point, text: pytest.fail("asked about a point")
    assert len(map_arguments(COMMENTS, TOPIC, model=model, fast=True).clusters) == 3


def test_a_claim_that_is_unfit_to_print_is_no_name():
    model = word_model()
    model.manifest = model.manifest.model_copy(update={"name_wording": "Heading."})
    model.classifier.probabilities = lambda _, text: [0, 0, 1] if "Every" in text else [1, 0, 0]
    texts = [*answers({"bus": 8, "tree": 8}), *(f"Everything gets better {one}." for one in PLACES)]
    clusters = grouped(texts, "pro", model).clusters
    assert sorted(clusters["name"].str.split().str[0]) == ["Bus", "Tree"]


def test_the_second_reader_decides_a_doubtful_match_and_is_spared_the_sure():
    texts = ["Bus fares rise.", "Bus fares, seats, paint.", "Bus fares, clean floors."]
    asked = []

    def first(point, text):
        return [0.99, 0.0, 0.01] if "rise" in text else [0.7, 0.0, 0.3]

    def second(point, text):
        asked.append(text)
        return [0.99, 0.0, 0.01] if "paint" in text else [0.01, 0.0, 0.99]

    model = replace(word_model(support=first), second_reader=StandInClassifier(None, second))
    kept = {"topic": as_frame([{"cluster": 1, "stance": "none", "name": "Bus fares"}])}
    rows = grouped(texts, model=model, kept=kept).sentences
    assert rows["cluster"].notna().tolist() == [True, True, False]
    assert set(asked) == set(texts[1:])
