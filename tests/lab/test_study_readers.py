"""The corpora of Feger et al. Every file written here is made up."""

import pytest

from argsift import InputError
from argsift_lab.corpora.brat import read_brat
from argsift_lab.corpora.catalogue import CATALOGUE, GAIC_CORPORA
from argsift_lab.corpora.readers import READERS
from tests.tiny import ROOT

# Argument and none.
AS_IN_THE_PAPER = {
    "acqua": (1949, 5236),
    "ce": (1546, 85417),
    "finarg": (4607, 8310),
    "pe": (2093, 4958),
    "sciark": (1191, 10503),
    "webis": (10804, 5543),
    "wtp": (1135, 7274),
}
OURS = {
    "abstrct": (1311, 6908),
    "arguminsci": (6777, 10960),
    "cmv": (1053, 1874),
    "iam_claims": (1017, 12865),
    "uselec": (13894, 20576),
}


def read_mirrored(name, mirror):
    return READERS[name](mirror / CATALOGUE[name].mirror_name)


def read_made_up(name, folder, files, encoding="utf-8"):
    assert not CATALOGUE[name].is_in(folder)
    for file, text in files.items():
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_bytes(text.encode(encoding))
    assert CATALOGUE[name].is_in(folder)
    return READERS[name](folder)[["topic", "sentence", "label"]].to_numpy().tolist()


@pytest.mark.parametrize("name", AS_IN_THE_PAPER | OURS)
def test_counts_are_the_papers_or_those_in_the_docs(mirror, name):
    rows = read_mirrored(name, mirror)
    arguments, others = (AS_IN_THE_PAPER | OURS)[name]
    assert rows["label"].value_counts().to_dict() == {"argument": arguments, "none": others}
    assert rows.notna().all(axis=None)
    assert ("document" in rows) == (name not in ("acqua", "pe", "wtp"))
    assert not rows["sentence"].str.contains(r"</?H\d>|^(?:NIXON|OBAMA):").any()
    page = (ROOT / "docs/corpora.md").read_text(encoding="utf-8")
    assert f"| `{name}` | {arguments:,} / {others:,} |" in page


@pytest.mark.parametrize("corpus", GAIC_CORPORA)
def test_gaic(mirror, corpus):
    rows = read_mirrored(f"gaic_{corpus}", mirror)
    sizes = rows.groupby(["split", "label"]).size()
    assert sizes.tolist() == [170, 170, 510, 510]
    assert rows["document"].isna().all() == (corpus in ("acqua", "aec", "afs", "iam"))


def brat(text, annotations, **options):
    rows = read_brat({"x/a.txt": text.encode(), "x/a.ann": annotations.encode()}, **options)
    return dict(zip(rows["sentence"], rows["is_argument"], strict=True))


def test_a_brat_sentence_is_an_argument_if_it_wholly_contains_a_claim():
    text = "<b>Buses win.\r\nThey are cheap. Cars lose. Roads fill. Air clears."
    spans = [
        "T1\tMajorClaim 3 14\twith an edge space",
        "T2\tPremise 15 30\tno claim",
        "T3\tClaim 36 47\tacross two sentences",
        "T4\tClaim 54 57;58 64\tdiscontinuous",
        "R1\tsupports Arg1:T2 Arg2:T1",
    ]
    assert brat(text, "\n".join(spans), markup="<b>") == {
        "Buses win.": True,
        "They are cheap.": False,
        "Cars lose.": False,
        "Roads fill.": False,
        "Air clears.": False,
    }


@pytest.mark.parametrize("byte_offsets", [True, False])
def test_brat_offsets_may_count_bytes(byte_offsets):
    found = brat(
        "Café ‘déjà’ shut. Tea wins. So it goes.", "T1\tclaim 25 34\t", byte_offsets=byte_offsets
    )
    assert found["Tea wins."] == byte_offsets


def test_aec(tmp_path):
    text = 'ItemId,Phrase.x,Connective.x\n1,"So, ban it.",so\n2,It rains.,no_connective\n'
    assert read_made_up("aec", tmp_path, {"release/kites.csv": text}) == [
        ["kites", "So, ban it.", "argument"],
        ["kites", "It rains.", "none"],
    ]


def test_afs_quality_has_a_rule_for_each_topic(tmp_path):
    files = {
        "ArgQuality_DP.csv": "sentence,scale3_Count,scale2_1_Count\rCafé a.,2,1\rB.,2,2\r",
        "ArgQuality_GC.csv": "sentence,Yes_Count,No_Count\rC.,4,5\rD.,3,0\r",
        "ArgQuality_GM.csv": "sentence,Yes_Count,No_Count\rE.,2,1\rF.,4,10\r",
    }
    rows = read_made_up("afs_quality", tmp_path, files, "iso-8859-1")
    assert rows[0] == ["death penalty", "Café a.", "argument"]
    assert [label for *_, label in rows] == ["argument", "none"] * 3
    (tmp_path / "ArgQuality_GM.csv").write_text("sentence,Yes_Count\nE.,2\n")
    with pytest.raises(InputError, match="ArgQuality_GM.csv.*No_Count"):
        READERS["afs_quality"](tmp_path)


def test_taco_keeps_the_class_none_and_long_ids_and_names_what_has_no_text(tmp_path, caplog):
    classes = ["Reason", "Statement", "Notification", "None", "Undecided", "Reason"]
    votes = "".join(f"900000000000000000{n},kites,{name},1\n" for n, name in enumerate(classes))
    tweets = "".join(f'900000000000000000{n},"Tweet\n{n}"\n' for n in range(5))
    files = {
        "data/majority_votes.csv": f"tweet_id,topic,class,confidence\n{votes}",
        "data/backup_tweets.csv": f"tweet_id,text\n{tweets}",
    }
    assert read_made_up("taco", tmp_path, files) == [
        ["kites", f"Tweet\n{n}", label] for n, label in enumerate(["argument"] * 2 + ["none"] * 2)
    ]
    assert "1 labelled tweets have no text" in caplog.text
    (tmp_path / "data/backup_tweets.csv").write_text("tweet_id,text\n9E+18,Rounded\n")
    with pytest.raises(InputError, match="the text of no labelled tweet"):
        READERS["taco"](tmp_path)


def test_vacc_counts_only_claims_that_were_opened(tmp_path):
    tokens = [
        (1, '"', "_"),
        (1, "Rest", "B-claim-1"),
        (2, "helps", "D-claim-1"),
        (3, "Stray", "I-claim-12"),
        (10, "None", "_"),
    ]
    text = "".join(f"{n}\t1\t{word}\t" + "_\t" * 10 + f"{tag}\r\n" for n, word, tag in tokens)
    assert [row[1:] for row in read_made_up("vacc", tmp_path, {"a.conll.annot": text})] == [
        ['" Rest', "argument"],
        ["helps", "argument"],
        ["Stray", "none"],
        ["None", "none"],
    ]
    (tmp_path / "b.conll.annot").write_text("1\t1\tshort\n")
    with pytest.raises(InputError, match="b.conll.annot, line 1: 3 tab-separated fields"):
        READERS["vacc"](tmp_path)
