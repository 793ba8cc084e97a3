import hashlib
import shutil

import pytest

from argsift import InputError
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.own import OwnCorpus
from argsift_lab.corpora.readers import READERS


def counts(column):
    return column.value_counts().to_dict()


def test_each_corpus_has_a_reader():
    assert set(READERS) == set(CATALOGUE)


def test_the_checksums_are_the_mirrors(mirror):
    for corpus in CATALOGUE.values():
        for file, sha256 in corpus.checksums().items():
            content = (mirror / corpus.mirror_name / file).read_bytes()
            assert hashlib.sha256(content).hexdigest() == sha256


@pytest.mark.parametrize("name", ["cmv", "gaic_aec", "ibm_evidence_masked"])
def test_listed_and_shared_files_are_fetched(mirror, tmp_path, monkeypatch, name):
    monkeypatch.setenv("ARGSIFT_MIRROR", str(mirror))
    offline = CATALOGUE[name].model_copy(update={"archive": None, "folder_url": None})
    assert not offline.is_in(tmp_path)
    offline.fetch(tmp_path)
    assert READERS[name](tmp_path).equals(READERS[name](mirror / offline.mirror_name))


def test_ukp_sentential(mirror):
    rows = READERS["ukp_sentential"](mirror / "ukp_sentential")
    assert counts(rows["label"]) == {"none": 14352, "pro": 4943, "con": 6192}
    assert counts(rows["split"]) == {"train": 18336, "dev": 2042, "test": 5109}
    assert (rows["topic"].nunique(), rows["document"].nunique()) == (8, 398)


def test_ukp_without_its_text_is_refused_by_name(mirror, tmp_path):
    (tmp_path / "complete").mkdir()
    shutil.copy(mirror / "ukp_sentential/incomplete/cloning.tsv", tmp_path / "complete")
    with pytest.raises(InputError, match="cloning.tsv is from the incomplete release"):
        READERS["ukp_sentential"](tmp_path)


def test_ukp_aspect(mirror):
    rows = READERS["ukp_aspect"](mirror / "ukp_aspect")
    assert counts(rows["label"]) == {"NS": 1723, "SS": 841, "HS": 460, "DTORCD": 571}
    assert (rows["similar"].sum(), rows["topic"].nunique()) == (841 + 460, 28)
    assert not rows["sentence_1"].str.contains(r'^\s|\s$|^".*""').any()


def test_perspectrum_pairs_keep_each_claim_in_one_part(mirror):
    rows = READERS["perspectrum_pairs"](mirror / "perspectrum")
    by_claim = rows.groupby("topic")
    assert by_claim.size().max() == 128 and by_claim["split"].nunique().max() == 1
    pairs = set(
        map(frozenset, zip(rows["topic"], rows["sentence_1"], rows["sentence_2"], strict=True))
    )
    assert len(pairs) == len(rows) and 0.1 < rows["similar"].mean() < 0.5


def test_afs(mirror):
    rows = READERS["afs"](mirror / "afs")
    assert list(counts(rows["topic"]).values()) == [2000] * 3
    assert 0 <= rows["score"].min() < rows["score"].max() == 1


def test_ibm_evidence(mirror):
    rows = READERS["ibm_evidence"](mirror / "ibm_evidence")
    found = {
        split: (len(part), counts(part["label"])["argument"], part["topic"].nunique())
        for split, part in rows.groupby("split")
    }
    assert found == {"train": (4065, 1499, 83), "test": (1718, 683, 35)}


def test_ibm_evidence_masked(mirror):
    rows = READERS["ibm_evidence_masked"](mirror / "ibm_evidence")
    assert rows["sentence"].str.contains("TOPIC_CONCEPT").mean() > 0.99


def test_argument_aspect_corpus(mirror):
    rows = READERS["argument_aspect_corpus"](mirror / "argument_aspect_corpus")
    assert (len(rows), rows["topic"].nunique(), set(rows["label"])) == (5094, 4, {"argument"})
    aspects = rows["point"].dropna().str.split("|")
    assert aspects.str.len().max() > 1
    assert not {"O", "OTHER", ""} & set(aspects.explode())


def test_votes_convarg(mirror):
    rows = READERS["votes_convarg"](mirror / "votes_convarg")
    assert (len(rows), rows["worker"].nunique(), rows["item"].nunique()) == (84445, 3815, 16927)


def test_argkp_and_iam(mirror):
    argkp, iam = (READERS[name](mirror / name) for name in ("argkp", "iam"))
    assert argkp.groupby("split")["topic"].nunique().to_dict() == {"train": 24, "dev": 4}
    assert argkp.groupby("point")["label"].nunique().max() == 1
    assert counts(iam["split"])["train"] == 3871
    assert set(iam["label"]) == {"pro", "con", "none"}


def own(tmp_path, text, **settings):
    (tmp_path / "own.csv").write_text(text)
    return OwnCorpus(path=tmp_path / "own.csv", **settings).read()


def test_own_sentences_with_their_own_columns_and_labels(tmp_path):
    rows = own(
        tmp_path,
        "Theme;Text;Side;Split;Document\ntax;Too high.;AGAINST;Val;a\n;;;;\nTAX;NA;0;train;b\n",
        shape="sentences",
        columns={"topic": "theme", "sentence": "text", "label": "side"},
        labels={"against": "con", 0: "none"},
    )
    assert rows.to_numpy().tolist() == [
        ["tax", "Too high.", "con", "dev", "a"],
        ["tax", "NA", "none", "train", "b"],
    ]


def test_own_pairs_by_grade_or_by_scale(tmp_path):
    text = "topic,sentence_1,sentence_2,label\nt,a,b,1\nt,a,c,4\n"
    graded = own(tmp_path, text, shape="pairs", labels={1: 0.2, 4: 0.5})
    assert graded[["score", "similar"]].to_numpy().tolist() == [[0.2, False], [0.5, True]]
    assert own(tmp_path, text, shape="pairs", scale=5)["score"].tolist() == [0.2, 0.8]
    with pytest.raises(InputError, match="row 2: '4' is not a number from 0 to 3"):
        own(tmp_path, text, shape="pairs", scale=3)
    with pytest.raises(InputError, match="row 2: '4' is not one of 1"):
        own(tmp_path, text, shape="pairs", labels={1: 0.2})
