"""`dvc push` keeps a restricted corpus's text off the remote, unless that is said to be private."""

import io

import pandas as pd

from argsift_lab.corpora.catalogue import CATALOGUE
from tests.tiny import SAMPLE
from tests.workspace import Workspace

SECRET = "quillomancy"  # a word that no file or name of the project has
LABELS = {"pro": "Argument_for", "con": "Argument_against", "none": "NoArgument"}


def files_with_the_secret(remote):
    found = []
    for file in filter(lambda path: path.is_file(), remote.rglob("*")):
        content = file.read_bytes()
        if content.startswith(b"PAR1"):
            content = pd.read_parquet(io.BytesIO(content)).to_csv().encode()
        if SECRET.encode() in content:
            found.append(file)
    return found


def place_made_up_ukp(space):
    rows = pd.read_csv(SAMPLE / "sentences.csv").head(30)
    for file in CATALOGUE["ukp_sentential"].files:
        made_up = {
            "topic": file,
            "sentence": f"{SECRET} " + rows["sentence"],
            "annotation": rows["label"].map(LABELS),
            "set": ["train", "train", "test"] * 10,
        }
        text = pd.DataFrame(made_up).to_csv(sep="\t", index=False)
        space.add(f"data/raw/ukp_sentential/{file}", text)


def test_no_corpus_of_pairs_is_restricted():
    """Their predictions hold their text, and go to the default remote."""
    restricted = [corpus for corpus in CATALOGUE.values() if corpus.is_restricted]
    assert {"ukp_sentential", "vacc", "taco"} <= {corpus.name for corpus in restricted}
    assert "pairs" not in {corpus.shape for corpus in restricted}


def test_a_clone_gets_the_scores_and_trains_nothing_but_only_a_private_remote_gets_text(tmp_path):
    split = {"method": "leave_one_topic_out", "only_folds": [0]}
    system = {"kind": "bag_of_words", "corpus": "ukp_sentential", "split": split, "train": {}}
    space = Workspace.create(tmp_path / "one", corpora=["ukp_sentential"], systems={"bag": system})
    place_made_up_ukp(space)
    space.run("quick dvc")
    assert "dvc remote modify private url" in space.output
    space.call("dvc", "remote", "add", "--default", "shared", str(tmp_path / "shared"))
    space.call("dvc", "push", "--run-cache")
    assert files_with_the_secret(tmp_path / "shared") == []
    space.commit()
    assert space.call("git", "grep", SECRET, "--", ":!src", succeeds=False) == ""

    space.call("git", "clone", "--quiet", ".", str(tmp_path / "two"))
    clone = Workspace(tmp_path / "two")
    clone.call("dvc", "pull", "--run-cache", "--allow-missing")
    assert clone.read("results/scores.csv") == space.read("results/scores.csv")
    place_made_up_ukp(clone)
    assert {stage.split("@")[0] for stage in clone.run("quick dvc")} <= {
        *("check", "fetch", "prepare", "split_system")
    }

    space.call("dvc", "remote", "modify", "private", "url", str(tmp_path / "private"))
    space.call("dvc", "push")
    assert len(files_with_the_secret(tmp_path / "private")) == 8 + 2  # Raw, prepared and split.
    assert files_with_the_secret(tmp_path / "shared") == []
