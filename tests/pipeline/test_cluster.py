"""The hand-over between DVC and a cluster's nodes. cluster_recipes.py uses a real SLURM."""

import fcntl
import re

import pytest

from tests.workspace import PAIRS, TFIDF, Workspace, toy_workspace

TABLE = "data/prepared/pairs.parquet"
SNAKEMAKE = ["snakemake", "--cores", "1"]
CLUSTER = ["--config", "cluster=1"]


@pytest.fixture
def space(tmp_path):
    return Workspace.create(
        tmp_path / "with space", own_corpora={"pairs": PAIRS}, systems={"tfidf": TFIDF}
    )


def test_a_node_s_work_is_recorded_and_comes_back_from_the_cache_without_a_job(space):
    assert space.run("snakemake", TABLE, *CLUSTER) == {"check", "prepare_own@pairs"}
    assert "rule light:" in space.output
    table = (space.folder / TABLE).read_bytes()
    (space.folder / TABLE).write_text("half a file")
    (space.folder / "dvc.lock").unlink()

    assert space.run("snakemake", TABLE, *CLUSTER) == {"check"}
    assert "rule light:" not in space.output
    assert (space.folder / TABLE).read_bytes() == table
    assert space.call("dvc", "status", "--json", "prepare_own@pairs").strip() == "{}"


def test_folds_are_spread_over_jobs_and_joined(tmp_path):
    space = toy_workspace(tmp_path)
    predictions = "results/predictions/tiny.0.parquet"
    space.run("quick dvc", "train_system")
    whole = (tmp_path / predictions).read_bytes()
    space.add("my_model/README.md", "Any change of the folder counts.")

    space.run("snakemake", predictions, *CLUSTER, "fold_jobs=3")
    assert space.output.count("rule heavy:") == 2
    for share in range(2):
        log = space.read(f"logs/train_system__tiny__0.folds{share}.log")
        assert re.findall("fold .*", log) == [f"fold {share + 1} of 2"]
    assert space.read("logs/train_system__tiny__0.log").count("is kept") == 2
    assert (tmp_path / predictions).read_bytes() == whole


def test_a_node_never_loads_dvc(space):
    (space.folder / "dvc.py").write_text("raise SystemExit('DVC was loaded')")
    job = space.folder / ".snakemake/cluster/run/stage"
    job.mkdir(parents=True)
    (job / "command.sh").write_text("echo made up")
    on_a_node = [*SNAKEMAKE, ".snakemake/cluster/run/stage/heavy.done", "--mode", "remote"]
    assert "DVC was loaded" in space.call(*SNAKEMAKE, *CLUSTER, succeeds=False)
    assert "--profile profiles/slurm" in space.call(*on_a_node, succeeds=False)
    space.call(*on_a_node, "--allowed-rules", "heavy", *CLUSTER)
    assert space.read("logs/stage.log") == "made up\n"


def test_a_second_cluster_run_is_refused(space):
    (space.folder / ".snakemake").mkdir()
    with (space.folder / ".snakemake/cluster.lock").open("w") as first_run:
        fcntl.flock(first_run, fcntl.LOCK_EX)
        assert "another cluster run" in space.call(*SNAKEMAKE, *CLUSTER, succeeds=False)
    assert not (space.folder / "results/plan.json").exists()
