"""Snakemake and DVC agree. The tests share one workspace, and each leaves it up to date."""

import json
import os
import signal
import subprocess
import time

import pandas as pd
import pytest

from tests.workspace import FOLDS, PAIRS, RUNNERS, SUMMARIES, TFIDF, Workspace

TRAINING = "train_similarity@tiny-0"
AFTER_TUNE = {"tune", "cluster", "evaluate", "report"}


@pytest.fixture(scope="module")
def space(tmp_path_factory, tiny_encoder):
    train = {"model": tiny_encoder, "epochs": 15, "learning_rate": 1e-3}
    workspace = Workspace.create(
        tmp_path_factory.mktemp("runners") / "with space",
        own_corpora={"pairs": PAIRS},
        similarities={"tiny": {"corpus": "pairs", "split": FOLDS, "train": train}},
    )
    assert {TRAINING, *SUMMARIES} <= workspace.run(
        "snakemake", "--set-threads", "train_similarity__tiny__0=2"
    )
    workspace.commit()
    return workspace


def test_dvc_has_nothing_to_do_after_snakemake(space):
    space.assert_up_to_date()
    assert space.run("dvc") == set()


def test_training_uses_the_threads_that_snakemake_grants(space):
    assert "threads: 2" in space.read("logs/train_similarity__tiny__0.log")


@pytest.mark.parametrize(("runner", "step"), [("snakemake", 0.1), ("dvc", 0.02)])
def test_a_tuning_edit_reruns_tune_and_what_follows(space, runner, step):
    space.edit(tune={"step": step})
    assert space.scheduled() == SUMMARIES
    assert {"check", "tune"} <= space.run(runner) <= SUMMARIES
    space.assert_up_to_date()
    tried = pd.read_parquet(space.folder / "results/thresholds.parquet")["threshold"]
    assert sorted(set(tried))[1] == step


def test_a_new_seed_and_system_run_alone_and_undoing_restores_from_the_cache(space):
    before, scores = space.params, space.read("results/scores.csv")
    space.edit(seeds=[0, 1], embeddings={"tfidf": TFIDF})
    edited = space.params
    new_jobs = {"train_similarity@tiny-1", "split_embedding@tfidf", "embed@tfidf"}
    assert space.run("snakemake") == new_jobs | SUMMARIES
    table = pd.read_csv(space.folder / "results/scores.csv").query("metric == 'f_mean_pairs'")
    assert table[["system", "folds", "seeds"]].to_numpy().tolist() == [
        ["tiny", 2, 2],
        ["tfidf", 2, 1],
    ]

    for runner, params in [("dvc", before), ("dvc", edited), ("snakemake", before)]:
        space.write(params)
        assert space.run(runner) == {"check"}
    assert space.read("results/scores.csv") == scores
    space.assert_up_to_date()


def test_a_code_edit_reruns_the_stages_that_use_the_code(space):
    def touch(path):
        with (space.folder / "src/argsift" / path).open("a") as file:
            file.write("# edited\n")

    touch("report/results_page.py")
    assert space.run("snakemake") == {"report"}
    touch("training/loop.py")
    assert space.scheduled() == {"train_similarity__tiny__0", *AFTER_TUNE}


def test_a_killed_run_resumes_and_the_same_seed_gives_the_same_scores(space):
    scores = space.read("results/scores.csv")
    with (space.folder / "src/argsift_lab/training/loop.py").open("a") as file:
        file.write("# edited again\n")
    running = subprocess.Popen(
        RUNNERS["snakemake"],
        cwd=space.folder,
        env=space.environment,
        start_new_session=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while not list(space.folder.glob("results/unfinished/*/[!.]*.parquet")):
        assert running.poll() is None
        time.sleep(0.01)
    kill_with_descendants(running)
    (space.folder / "results/predictions/tiny.0.parquet").write_bytes(b"half a file")

    assert TRAINING in space.run("snakemake")
    assert "fold 1 of 2 is kept" in space.output
    assert "prepare_own" not in space.output
    assert space.read("results/scores.csv") == scores
    space.assert_up_to_date()


def kill_with_descendants(process):
    import psutil

    descendants = psutil.Process(process.pid).children(recursive=True)
    for pid in [process.pid, *(child.pid for child in descendants)]:
        os.kill(pid, signal.SIGKILL)
    process.wait()
    psutil.wait_procs(descendants, timeout=10)


def test_a_fresh_clone_has_nothing_to_do_after_a_pull(space, tmp_path):
    space.call("dvc", "remote", "add", "--default", "shared", str(tmp_path / "remote"))
    space.call("dvc", "push")
    space.commit()
    space.call("git", "clone", "--quiet", ".", str(tmp_path / "clone"))
    clone = Workspace(tmp_path / "clone")
    clone.call("dvc", "pull")
    clone.assert_up_to_date()
    assert clone.run("dvc") == set()
    assert clone.read("results/report.html") == space.read("results/report.html")


def test_snakemake_draws_the_graph_and_builds_a_single_file(space):
    assert "train_similarity__tiny__0" in space.call("snakemake", "--dag")
    (space.folder / "results/clusters.parquet").unlink()
    space.run("snakemake", "results/clusters.parquet")
    assert (space.folder / "results/clusters.parquet").exists()
    assert "rule evaluate" not in space.output


def test_dvc_experiments_metrics_and_plots(space):
    space.commit()
    output = space.call("dvc", "exp", "run", "-S", "tune.step=0.5")
    assert "Running stage 'tune'" in output
    assert f"Running stage '{TRAINING}'" not in output
    changes = json.loads(space.call("dvc", "metrics", "diff", "--json"))
    assert "tiny.f_mean_pairs" in changes["results/metrics.json"]
    space.call("dvc", "plots", "show")
    assert "Dev F-mean by threshold" in space.read("dvc_plots/index.html")
