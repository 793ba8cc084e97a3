"""Snakemake and DVC agree. The tests share one workspace, and each leaves it up to date."""

import json
import os
import signal
import subprocess
import time

import pandas as pd
import pytest

from tests.workspace import QUICK, RUNNERS, SUMMARIES, TFIDF, Workspace, toy_workspace

TRAINING = "train_system@tiny-0"
PREDICTIONS = "results/predictions/tiny.0.parquet"


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    workspace = toy_workspace(tmp_path_factory.mktemp("runners") / "with space")
    ran = workspace.run("snakemake", "--set-threads", "train_system__tiny__0=2")
    assert {TRAINING, *SUMMARIES} <= ran
    workspace.commit()
    return workspace


def test_dvc_has_nothing_to_do_after_snakemake(space):
    space.assert_up_to_date()
    assert space.run("dvc") == set()


def test_training_uses_the_threads_that_snakemake_grants(space):
    assert "threads: 2" in space.read("logs/train_system__tiny__0.log")


def test_a_tuning_edit_reruns_tune_and_what_follows(space):
    space.edit(tune={"step": 0.1})
    assert space.scheduled() == SUMMARIES
    assert {"check", "tune"} <= space.run("quick dvc") <= SUMMARIES
    space.assert_up_to_date()
    tried = pd.read_parquet(space.folder / "results/thresholds.parquet")["threshold"]
    assert sorted(set(tried))[1] == 0.1


def test_a_new_seed_and_system_run_alone_and_undoing_restores_from_the_cache(space):
    before, scores = space.params, space.read("results/scores.csv")
    space.edit(seeds=[0, 1], systems=before["systems"] | {"tfidf": TFIDF})
    edited = space.params
    new_jobs = {
        "train_system@tiny-1",
        "split_system@tfidf",
        "train_system@tfidf-0",
        "train_system@tfidf-1",
    }
    assert space.run("quick snakemake") == new_jobs | SUMMARIES
    table = pd.read_csv(space.folder / "results/scores.csv").query("metric == 'f_mean_pairs'")
    assert table[["system", "folds", "seeds"]].to_numpy().tolist() == [
        ["tfidf", 2, 2],
        ["tiny", 2, 2],
    ]

    for runner, params in [("dvc", before), ("dvc", edited), ("snakemake", before)]:
        space.write(params)
        assert space.run(f"quick {runner}") == {"check"}
    assert space.read("results/scores.csv") == scores
    space.assert_up_to_date()


def test_only_its_own_code_and_model_retrain_a_system(space):
    space.add("src/argsift/errors.py", "# edited\n")
    space.add("src/argsift_lab/reports/results_page.py", "# edited\n")
    space.add("src/argsift_lab/systems/lstm/networks.py", "# edited\n")
    assert space.scheduled() == SUMMARIES
    space.add("src/argsift_lab/systems/toy/system.py", "# edited\n")
    assert space.scheduled() == {"train_system__tiny__0", *SUMMARIES}
    assert space.run("quick dvc", TRAINING) == {"check", TRAINING}

    (space.folder / "my_model/scale.txt").write_text("0.5")
    assert space.run("quick dvc", TRAINING) == {"check", TRAINING}
    assert pd.read_parquet(space.folder / PREDICTIONS)["prediction"].max() <= 0.5

    # DVC cannot read a link to a file that is gone, and the manual's command mends it.
    (space.folder / "my_model").rename(space.folder / "moved")
    systems = space.params["systems"]
    systems["tiny"]["train"]["model"] = "moved"
    space.edit(systems=systems)
    space.run("quick dvc", "--force", "--single-item", "check")
    assert TRAINING in space.run("quick dvc")


def test_a_killed_run_resumes_and_the_same_seed_gives_the_same_scores(space):
    scores = space.read("results/scores.csv")
    space.add("src/argsift_lab/systems/toy/system.py", "# edited again\n")
    space.add("hold", "")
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
        time.sleep(0.1)
    kill_with_descendants(running)
    (space.folder / "hold").unlink()
    (space.folder / PREDICTIONS).write_bytes(b"half a file")
    assert not list(space.folder.glob(".snakemake/backups/*"))
    # What an interrupted run of an earlier release left behind.
    space.add(".snakemake/backups/results/inputs/left.json", "")
    space.add("params.yaml", "# Makes `check`, which writes that folder, run again.\n")

    assert TRAINING in space.run("snakemake", PREDICTIONS)
    assert "fold 1 of 2 is kept" in space.output
    assert "prepare_own" not in space.output
    space.run("quick dvc")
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
    assert clone.scheduled() == set()  # This also links the local model, which Git does not keep.
    assert clone.run("dvc") == set()
    assert clone.read("results/report.html") == space.read("results/report.html")


def test_snakemake_draws_the_graph_and_builds_a_single_file(space):
    assert "train_system__tiny__0" in space.call("snakemake", "--dag")
    (space.folder / "results/clusters.parquet").unlink()
    space.run("snakemake", "results/clusters.parquet")
    assert (space.folder / "results/clusters.parquet").exists()
    assert "rule evaluate" not in space.output


def test_dvc_experiments_metrics_and_plots(space):
    space.commit()
    output = space.call(*QUICK, "dvc", "exp", "run", "-S", "tune.step=0.5")
    assert "Running stage 'tune'" in output
    assert f"Running stage '{TRAINING}'" not in output
    changes = json.loads(space.call("dvc", "metrics", "diff", "--json"))
    assert "tiny.f_mean_pairs" in changes["results/metrics.json"]
    space.call("dvc", "plots", "show")
    assert "Dev F-mean by threshold" in space.read("dvc_plots/index.html")
