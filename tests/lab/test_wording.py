"""Topics reach the model in their own words, and the training mix teaches it other wordings."""

import numpy as np
import pandas as pd
import pytest

from argsift.models.wording import as_sentence, as_topic, subject
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.labelled_readers import digest
from argsift_lab.corpora.readers import READERS
from argsift_lab.export.composing import PHRASES, composed_comments, stock_phrases
from argsift_lab.export.drawing import usable
from argsift_lab.export.membership import membership_rows
from argsift_lab.export.mixture import training_rows, tuning_rows
from argsift_lab.export.options import Mix
from argsift_lab.export.rewording import WORDINGS, reword
from argsift_lab.export.similarity_mix import similarity_training_pairs
from argsift_lab.export.terms import restrictions
from argsift_lab.tables import SENTENCES
from tests.tiny import ROOT
from tests.workspace import YAML

TOPICS = (ROOT / "tests/lab/topics.txt").read_text(encoding="utf-8").splitlines()


def test_no_topic_gains_loses_or_moves_a_word():
    for topic in TOPICS:
        assert as_topic(topic).lower().rstrip(".") == topic.lower().rstrip(".")
        assert topic.lower().rstrip("?.").endswith(subject(topic).lower())


@pytest.mark.parametrize(
    ("topic", "about"),
    [
        ("Do you support the Stop HS2 campaign?", "the Stop HS2 campaign"),
        (
            "To what extent do you agree or disagree that dogs are a nuisance?",
            "dogs are a nuisance",
        ),
        ("We should not ban fireworks", "not ban fireworks"),
        ("Stop and search", "Stop and search"),
    ],
)
def test_a_subject_lacks_only_the_frame_of_its_question(topic, about):
    assert subject(topic) == about


def test_rewordings_of_a_ban_say_which_are_opposite():
    random = np.random.default_rng(0)
    drawn = dict(reword("We should ban zoos", True, random) for _ in range(1500))
    assert not drawn["Do you support banning zoos?"]
    assert not drawn["Should the ban on zoos be kept?"]
    for opposite in ("zoos", "we should not ban zoos", "Should we lift the ban on zoos?"):
        assert drawn[opposite]
    unnamed = dict(reword("We should ban zoos", False, random) for _ in range(500))
    assert all("ban" in topic for topic in unnamed)


@pytest.mark.parametrize(
    "typed", ["IT IS N'T FAIR, I SAY", "it is n't fair , I say .", " It isn't\nfair, I say"]
)
def test_ways_of_typing_a_sentence_are_evened_out(typed):
    assert as_sentence(typed) == "It isn't fair, I say."


def labelled(topic, split="train"):
    sentences = [f"{topic} does {effect} {n}" for effect in ("good", "harm") for n in range(20)]
    rows = {"sentence": sentences, "label": ["pro"] * 20 + ["con"] * 20, "point": list("ab") * 20}
    return pd.DataFrame(rows).assign(topic=topic, split=split, document=None, corpus="toy")


def is_against(topic, thing):
    """For a topic that is the thing, a ban on it, or a wording of either."""
    opposed = [
        as_topic(wording.format(thing=thing)).rstrip(".?")
        for wording in WORDINGS["for_thing"]["opposite"]
    ]
    if any(topic.startswith(wording) for wording in opposed):
        return True
    undone = ("not ", "n't ban", "oppose b", "against", "bad idea", "object", "oppose plans")
    undone += ("drop the", "rejected", "lift", "scrapped", "end the ban")
    words = topic.lower().replace("support or oppose", "").replace("or not", "")
    return "ban" in words and not any(word in words for word in undone)


def test_composed_comments_take_the_side_of_their_own_reasons_and_verdicts():
    rows, random = labelled("We should build trams"), np.random.default_rng(0)
    comments = composed_comments(rows, 300, random).drop_duplicates("sentence", keep=False)
    for side, own, other in [("pro", "good", "harm"), ("con", "harm", "good")]:
        texts = comments.loc[comments["label"] == side, "sentence"]
        assert texts.str.contains(f"does {own}").mean() > 0.8
        assert 0.2 < texts.str.contains(f"does {other}").mean() < 0.6  # the concessions
    phrases = stock_phrases(rows, 300, random)
    for side in ("pro", "con"):
        assert set(phrases.loc[phrases["sentence"].isin(PHRASES[side]["verdicts"]), "label"]) == {
            side
        }


def test_only_a_non_commercial_corpus_restricts_a_model():
    assert restrictions(["argkp", "room_for_debate", "my_own"]) == []
    [sentence] = restrictions(["argkp", "ukp_sentential"])
    assert "non-commercial" in sentence
    assert "UKP Sentential" in sentence


def test_no_debate_is_in_two_parts(mirror):
    comments = READERS["room_for_debate"](mirror / "room_for_debate")
    gists = READERS["room_for_debate_gists"](mirror / "room_for_debate")
    assert pd.concat([comments, gists]).groupby("document")["split"].nunique().max() == 1
    assert comments["split"].value_counts().to_dict() == {"train": 3153, "test": 826, "dev": 459}


def test_the_mix_keeps_sides_true_and_held_out_rows_out():
    corpus = pd.concat(
        [*map(labelled, ["Trams", "Libraries", "Guns", "Zoos"]), labelled("Parks", "dev")]
    )
    corpus.loc[corpus["topic"] == "Zoos", "label"] = ["con"] * 20 + ["pro"] * 20
    corpora = {
        "missing": corpus.head(0),
        "toy": corpus.replace({"topic": {"Zoos": "We should ban Zoos"}}),
    }
    sizes = dict.fromkeys(["stance_rows", "similarity_pairs"], {"missing": 9, "toy": 999})
    mix = Mix(**sizes, leave_out=["gun"], tune_on=["librar"], reworded=0.5, off_topic=0.2)

    rows, pairs = training_rows(corpora, mix), similarity_training_pairs(corpora, mix)
    for sentences in (rows["sentence"], pairs["sentence_1"]):
        assert {sentence.split()[0] for sentence in sentences} == {"Trams", "Zoos"}
    assert set(tuning_rows(corpora, mix)["topic"]) == {"Libraries"}
    for row in rows.itertuples():
        thing = row.sentence.split()[0]
        against = is_against(row.topic, thing)
        side = "pro" if ("good" in row.sentence) != against else "con"
        assert row.label == (side if thing.lower() in row.topic.lower() else "none")
    assert (rows["label"] == "none").sum() == 16


def test_a_written_opposite_swaps_the_side_of_a_reason_and_never_that_of_a_yes(tmp_path):
    corpus = labelled("Trams")
    corpus.loc[0:9, "sentence"] = [f"Yes, for {number} reasons." for number in range(10)]
    wordings = tmp_path / "wordings.csv"
    wordings.write_text(f"topic,wording,meaning\n{digest('Trams')},Buses only,opposite\n")
    sizes = dict.fromkeys(["stance_rows", "similarity_pairs"], {"toy": 999})
    mix = Mix(**sizes, tune_on=["x"], reworded=1, wordings=[wordings], off_topic=0)

    rows = training_rows({"toy": corpus}, mix).query("topic == 'Buses only.'")
    assert len(rows) > 10
    assert not rows["sentence"].str.startswith("Yes").any()
    assert (rows["sentence"].str.contains("good") == (rows["label"] == "con")).all()


def test_only_a_member_makes_a_point_and_a_verdict_is_no_point():
    points = {"It is quick": "pro", "It is clean": "pro", "It is dear": "con"}
    corpus = pd.DataFrame(
        [(f"{point}, says {n}.", side, point) for point, side in points.items() for n in range(9)],
        columns=["sentence", "label", "point"],
    ).assign(topic="Trams", split="train", document=None, corpus="toy")
    sizes = dict.fromkeys(["stance_rows", "similarity_pairs", "point_rows"], {"toy": 300})
    mix = Mix(**sizes, tune_on=["x"], point_wording="Point: {point}")

    [rows] = membership_rows({"toy": corpus}, mix)
    assert set(rows["label"]) == {"pro", "none", "not_pro"}
    for row in rows.itertuples():
        claimed, made = row.topic.removeprefix("Point: ")[:10], row.sentence[:10]
        is_real = {claimed, made} <= {point[:10] for point in points}
        crosses_sides = is_real and (claimed == "It is dear") != (made == "It is dear")
        assert (row.label == "pro") == (is_real and claimed == made)
        assert (row.label == "not_pro") == crosses_sides
    pairs = similarity_training_pairs({"toy": corpus}, mix)
    same = pairs["sentence_1"].str[:10] == pairs["sentence_2"].str[:10]
    assert (same == (pairs["score"] == 1)).all()
    assert "It is quick." in set(pairs["sentence_1"])


def test_a_text_is_about_the_subjects_of_its_own_point(tmp_path):
    corpus = pd.DataFrame(
        [(f"{point}, says {n}.", point) for point in ("Too loud", "Too dear") for n in range(4)],
        columns=["sentence", "point"],
    ).assign(topic="Trams", label="con", split="train", document=None, corpus="toy")
    labels = tmp_path / "subjects.csv"
    loud, dear = digest("Trams Too loud"), digest("Trams Too dear")
    labels.write_text(f"key,true,false\n{loud},Noise; Sleep,Cost\n{dear},,Noise\n")
    sizes = dict.fromkeys(["stance_rows", "subject_rows"], {"toy": 99})
    sizes |= dict.fromkeys(["similarity_pairs", "subject_pairs"], {"toy": 16})
    mix = Mix(**sizes, tune_on=["x"], subjects=labels)
    wanted = {("Noise.", "Too loud"), ("Sleep.", "Too loud")}

    [rows] = membership_rows({"toy": corpus}, mix)
    true = rows[rows["label"] == "pro"]
    assert len(rows) == 16
    assert set(zip(true["topic"], true["sentence"].str[:8], strict=True)) == wanted
    pairs = similarity_training_pairs({"toy": corpus}, mix)
    pairs = pairs[pairs["block"].str.contains("subjects") & (pairs["score"] == 1)]
    assert set(zip(pairs["sentence_1"], pairs["sentence_2"].str[:8], strict=True)) == wanted


def test_a_later_round_draws_its_own_rows_and_names_and_leaves_the_first_as_it_was(tmp_path):
    corpora = {"toy": pd.concat([labelled("Trams"), labelled("Guns")])}
    labels = tmp_path / "names.csv"
    spans = [f"toy,{digest(f'{topic} does good 1')},0,4,none" for topic in ("Trams", "Guns")]
    labels.write_text("\n".join(["corpus,text,start,end,label", *spans]))
    sizes = dict.fromkeys(["stance_rows", "similarity_pairs"], {"toy": 30})
    first = sizes | {"tune_on": ["x"], "leave_out": ["gun"]}
    then = {"stance_rows": {"toy": 5}, "names": {"wording": "Heading.", "labels": labels}}

    rows = training_rows(corpora, Mix(**first, then=[then]))
    assert rows[rows["round"] == 0].equals(training_rows(corpora, Mix(**first)))
    assert rows["round"].value_counts().to_dict() == {0: 30, 1: 6}
    assert rows.query("topic == 'Heading.'")["sentence"].tolist() == ["Tram."]
    with pytest.raises(ValueError, match="stance_row"):
        Mix(**first, then=[{"stance_row": {}}])


def shipped_mix():
    preset = YAML(typ="safe").load(ROOT / "workflow/presets/cpu.yaml")
    return Mix(**preset["exports"]["default"]["mix"])


def test_the_shipped_models_learn_only_from_what_allows_commercial_use():
    credits = [CATALOGUE[name].credit for name in shipped_mix().corpora if name in CATALOGUE]
    allowed = {"Apache-2.0", "CC BY 4.0", "CC BY-SA 3.0", "CC BY-SA 4.0", "CDLA-Sharing 1.0"}
    assert {credit.rsplit("; ", 1)[1] for credit in credits} <= allowed


def test_the_shipped_models_see_no_subject_that_they_are_tested_on(mirror):
    mix = shipped_mix()
    subjects = "uniform|dress code|gun|firearm|bear arms|affirmative|quota|austerity|tariff"
    subjects += "|abortion|marijuana|cannabis|climate|basic income"
    found = set()
    for name in set(mix.corpora) & set(READERS):
        rows = READERS[name](mirror / CATALOGUE[name].mirror_name)
        rows = rows.reindex(columns=SENTENCES.names).astype("str")
        kept = usable(rows, mix)
        assert len(kept), name
        assert not kept["topic"].str.contains(rf"\b(?:{subjects})", case=False).any(), name
        found.update(rows["topic"].str.lower().str.findall(subjects).explode().dropna())
    assert {"uniform", "gun", "abortion", "climate"} <= found


def test_each_label_finds_its_comment_and_none_is_of_a_test_debate(mirror):
    files = {
        "polis_points.csv": ["polis"],
        "polis_claims.csv": ["polis_sides", "polis_claims", "polis_subjects"],
        "room_for_debate_claims.csv": ["room_for_debate_sides", "room_for_debate_claims"],
        "room_for_debate_sentences.csv": ["room_for_debate_sentences"],
        "room_for_debate_points.csv": ["room_for_debate_points"],
        "matches.csv": ["room_for_debate_matches", "polis_matches", "argq30k_matches"],
    }
    for file, names in files.items():
        parts = {name: READERS[name](mirror / CATALOGUE[name].mirror_name) for name in names}
        rows = pd.concat(parts.values())
        assert len(rows) == len(pd.read_csv(ROOT / "data/labels" / file))
        for name, part in parts.items():
            if name == "argq30k_matches":  # Its corpus has no parts.
                assert "split" not in part
            else:
                assert set(part["split"]) <= {"train", "dev"}
        assert rows["sentence"].str.strip().ne("").all()
