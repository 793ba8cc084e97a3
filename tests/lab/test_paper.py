"""Every row of the paper has an entry, and every kind of system runs from params to report."""

import importlib
import shlex

import pandas as pd
import pytest
from dvc.repo import Repo
from ruamel.yaml import YAML

from argsift_lab.reports.published import PUBLISHED
from argsift_lab.systems.lstm.networks import NETWORKS
from stages.plan import planned_runs
from stages.validation import validated
from tests.tiny import ROOT, write_tiny_embedders
from tests.workspace import FOLDS, PAIRS, TFIDF, Workspace


def test_each_published_system_is_an_entry_of_the_paper_preset():
    params = validated(YAML(typ="safe").load(ROOT / "workflow/presets/paper.yaml"))
    planned = {(run["name"], run["corpus"]) for run in planned_runs(params)}
    systems = PUBLISHED[PUBLISHED["entry"] != ""]
    assert set(zip(systems["entry"], systems["corpus"], strict=True)) <= planned
    assert systems["entry"].nunique() == 50


@pytest.fixture(scope="module")
def space(tmp_path_factory, tiny_encoder):
    """Each stage's command runs in this process, which saves loading PyTorch thirty times."""
    import networkx
    import typer

    space = Workspace.create(tmp_path_factory.mktemp("paper"))
    embedders = write_tiny_embedders(space.folder / "data/embedders", tiny_encoder)
    sentences = {"path": "data/sample/sentences.csv", "shape": "sentences"}
    lstm = {"corpus": "blended", "split": FOLDS | {"only_folds": [1]}}
    pairs = {"corpus": "pairs", "split": FOLDS}
    labelled_pairs_only = {"model": tiny_encoder, "epochs": 1, "topics": 2, "clustered": False}
    space.edit(
        own_corpora={
            "pairs": PAIRS,
            "sentences": sentences,
            "weak": sentences | {"path": "data/sample/consultations.csv"},
            "votes": {"path": "data/sample/votes.csv", "shape": "votes"},
        },
        extended={"blended": {"corpus": "sentences", "extra": "weak", "max_rows": 40}},
        embedders=embedders | {"absent": {"kind": "static", "vectors": "absent.txt"}},
        lstms={
            f"{network}_{kind}": lstm
            | {"embedder": kind, "train": {"architecture": network, "epochs": 2, "hidden_size": 4}}
            for network, kind in [*zip(NETWORKS, embedders, strict=True), ("bilstm", "absent")]
        },
        systems={
            f"curve_{n}": pairs
            | {"kind": "similarity"}
            | {"train": {"model": tiny_encoder, "epochs": 1, "topics": n}}
            for n in (1, 2)
        }
        | {"unclustered": pairs | {"kind": "similarity", "train": labelled_pairs_only}}
        | {"tfidf": TFIDF, "random": TFIDF | {"train": {"model": "random"}}},
        vector_similarities={kind: pairs | {"embedder": kind} for kind in [*embedders, "absent"]}
        | {"svr": pairs | {"embedder": "static", "method": "svr"}},
        agreements={
            "people": {"votes": "votes", "items": "pairs", "labels": PAIRS["labels"], "repeats": 2}
        },
        tune={"step": 0.2, "other_clusterings": ["tfidf"], "decision_rule": ["bilstm_static"]},
    )
    with pytest.MonkeyPatch.context() as patch, Repo(str(space.folder)) as repo:
        patch.chdir(space.folder)
        for stage in networkx.dfs_postorder_nodes(repo.index.graph):
            _, _, module, *arguments = shlex.split(stage.cmd)
            command = typer.Typer()
            command.command()(importlib.import_module(module).main)
            command(arguments, standalone_mode=False)
    return space


def test_every_system_and_analysis_is_scored(space):
    scores = pd.read_csv(space.folder / "results/scores.csv").set_index(["name", "metric"])
    similarities = ["tfidf", "random", "static", "elmo", "infersent", "transformer", "svr"]
    lstms = ["bilstm_static", "biclstm_elmo", "outer_att_infersent", "ibm_attention_transformer"]
    expected = [(name, "f_mean_overlapping") for name in [*similarities, "curve_1", "curve_2"]]
    expected += [(name, metric) for name in lstms for metric in ("macro_f1", "recall_con")]
    expected += [("tfidf", "f_mean_kmeans"), ("tfidf", "f_mean_dbscan")]
    expected += [("people", "f_mean_clustered"), ("people", "alpha_weighted")]
    assert scores.loc[expected, "value"].between(0, 1).all()
    assert scores.loc[("bilstm_static", "macro_f1"), ["corpus", "system", "folds"]].tolist() == [
        *("sentences", "bilstm_static (extra data) (partial)", 1)
    ]
    assert scores.loc[("curve_2", "f_mean_pairs"), "protocol"] == "learning_curve"


def test_a_system_that_is_not_clustered_keeps_its_scores_of_pairs_and_has_no_others(space):
    scores = pd.read_csv(space.folder / "results/scores.csv").set_index(["name", "metric"])["value"]
    of_clusters = scores["curve_2"].filter(regex="clustered|overlapping").index
    expected = scores["curve_2"].drop(of_clusters)
    assert "f_mean_clustered" in of_clusters and "f_mean_pairs" in expected
    assert scores["unclustered"].to_dict() == pytest.approx(expected.to_dict(), abs=0.01)
    scored = pd.read_parquet(space.folder / "results/predictions/unclustered.0.parquet")
    assert scored["similar"].notna().all()


def test_a_system_without_its_weights_is_reported_as_not_run(space):
    assert "absent" not in space.read("results/scores.csv")
    assert "not run on sentences: bilstm_absent" in space.read("results/report.html")
    assert "absent/absent.txt" in space.read("data/embedders/absent/STATUS.txt")
