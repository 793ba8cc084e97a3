"""The package from a built wheel, outside the checkout, running every stage of the sample."""

import json
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest
from ruamel.yaml import YAML

from argsift import Review
from tests.tiny import ROOT, SAMPLE
from tests.workspace import RUNNERS, Workspace


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """The wheel's files come before the checkout's; its dependencies are this environment's."""
    home = Workspace(tmp_path_factory.mktemp("installed"))
    home.call(sys.executable, "-m", "build", "--no-isolation", "--outdir", ".", ROOT)
    (wheel,) = home.folder.glob("*.whl")
    home.call(
        sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", wheel
    )
    home.environment["PYTHONPATH"] = str(home.folder / "site")
    assert str(home.folder) in home.call(
        sys.executable, "-c", "import argsift; print(argsift.__file__)"
    )
    return home


@pytest.fixture(scope="module")
def space(user, tiny_encoder):
    """The sample preset on a tiny encoder, plus a corpus that is missing."""
    user.call("argsift", "init", "space")
    space = Workspace(user.folder / "space")
    space.environment = user.environment
    text = json.dumps(space.params).replace(
        '"sentence-transformers/all-MiniLM-L6-v2"', json.dumps(tiny_encoder)
    )
    params = json.loads(text)
    params["corpora"] = ["ukp_sentential"]
    params["systems"]["on_ukp"] = params["systems"]["minilm_classifier"] | {
        "corpus": "ukp_sentential"
    }
    params["systems"]["untuned"] = params["systems"]["tfidf"] | {"train": {"model": tiny_encoder}}
    params["systems"]["untuned"]["system"] = "tfidf"
    params["maps"]["high_street"]["model"] = "results/exports/toy"
    space.write(params)
    space.environment = space.environment | {"PRELOAD_MODELS": "1"}
    space.run("quick dvc")
    del space.environment["PRELOAD_MODELS"]
    return space


def test_every_system_is_scored_and_both_runners_are_content(space):
    scores = pd.read_csv(space.folder / "results/scores.csv")
    assert set(scores["system"]) == {
        "minilm_classifier",
        "minilm_bi_encoder",
        "minilm_cross_encoder",
        "tfidf (tfidf)",
        "tfidf (untuned)",
        "toy_export",
        *("biclstm", "svr", "simulated annotators, split-half MACE", "gold labels"),
        *("decision tree on 5 features", "mini_minilm"),
    }
    assert (
        scores["value"][~scores["metric"].str.match("transitivity|clusters")].between(-1, 1).all()
    )
    assert json.loads(space.read("results/votes/sample_voted_pairs.json"))["labelled"] == 180
    counts = json.loads(space.read("results/maps/high_street/run.json"))["counts"]
    skipped = pd.read_csv(space.folder / "results/maps/high_street/skipped.csv")
    assert counts["comments"] + len(skipped) == len(pd.read_csv(SAMPLE / "comments.csv"))
    space.assert_up_to_date()


def test_snakemake_knows_which_outputs_are_folders(space):
    from workflow.graph import _is_folder

    stages = YAML(typ="safe").load(space.folder / "dvc.lock")["stages"].values()
    outputs = [Path(out["path"]) for stage in stages for out in stage["outs"]]
    assert [out for out in outputs if _is_folder(out) != (space.folder / out).is_dir()] == []


def test_a_map_keeps_a_user_s_file_and_a_review(space):
    folder = space.folder / "results/maps/high_street"
    with Review(folder) as review:
        comments = review.map.run["counts"]["comments"]
        review.exclude_comment(0)
    log = (folder / "edits.jsonl").read_bytes()
    (folder / "notes.txt").write_text("Mine.")
    output = space.call(*RUNNERS["snakemake"], "results/maps/high_street", succeeds=False)
    assert "no part of the map: notes.txt" in output
    (folder / "notes.txt").rename(space.folder / "notes.txt")
    assert space.run("quick dvc", "map") == {"map@high_street"}
    assert (folder / "edits.jsonl").read_bytes() == log
    assert json.loads((folder / "run.json").read_bytes())["counts"]["comments"] == comments - 1


def test_the_report_stands_alone_and_says_what_is_missing(space, browser):
    page = browser.new_page()
    page.goto((space.folder / "results/report.html").as_uri())
    text = page.inner_text("main")
    for words in [
        "mechanics only",
        "Missing, so not run on ukp_sentential: on_ukp",
        "Confusion matrices",
        "Example clusters",
    ]:
        assert words in text
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]


def test_a_corpus_placed_by_hand_is_picked_up(space):
    folder = space.folder / "data/raw/ukp_sentential"
    (folder / "complete").mkdir()
    for line in space.read("data/raw/ukp_sentential/MISSING.txt").splitlines():
        if line.endswith(".tsv"):
            rows = f"topic\tsentence\tannotation\tset\n{line}\tMade up.\tNoArgument\ttrain\n"
            (space.folder / line.strip()).write_text(rows)
    ran = space.run("snakemake", "data/prepared/ukp_sentential.parquet")
    assert ran == {"fetch@ukp_sentential", "prepare@ukp_sentential"}
    assert len(pd.read_parquet(space.folder / "data/prepared/ukp_sentential.parquet")) == 8
    assert not (folder / "MISSING.txt").exists()


def test_map_and_similarity_use_the_models_in_the_wheel(user):
    for name in ("comments.csv", "pairs.csv"):
        shutil.copy(SAMPLE / name, user.folder)
    topic = "Should the town close the High Street to cars?"
    output = user.call("argsift", "map", "comments.csv", "--topic", topic, "--out", "map", "--fast")
    assert "Judging texts: 100%" in output
    assert set(pd.read_csv(user.folder / "map/clusters.csv")["stance"]) == {"pro", "con"}
    user.call("argsift", "similarity", "pairs.csv", "--out", "scored.csv")
    means = pd.read_csv(user.folder / "scored.csv").groupby("label")["score"].mean()
    assert means["high"] > means["some"] > means["no"]
