"""The recipes of docs/cluster.md, on a real SLURM and S3 server. `make test-cluster` runs them."""

import json
import os
import re
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import psutil
import pytest

import argsift
from tests.workspace import PAIRS, SUMMARIES, TFIDF, Workspace

SLURM = ["snakemake", "--profile", "profiles/slurm", "--profile", "profiles/one_node"]
MADE_UP_KEYS = {"accessKey": "made-up", "secretKey": "made-up-secret"}
# Every Python process notes where it runs, and each of DVC's files or any database that it opens.
WATCHER = """
import os, sys
log = open(os.environ["WATCHED"], "a", buffering=1)
place = "node" if "SLURM_JOB_ID" in os.environ else "head"
log.write(f"{place} started\\n")
def note(event, arguments):
    if event == "sqlite3.connect":
        log.write(f"{place} database\\n")
    elif event == "open" and any(part in str(arguments[0]) for part in (".dvc/", "dvc.lock")):
        log.write(f"{place} repository\\n")
sys.addaudithook(note)
"""


def on_slurm(space, succeeds=True):
    """What each stage that was submitted asked SLURM for."""
    assert "SLURM_CONF" in os.environ, "run this inside workflow/with_slurm.sh"
    space.output = space.call(*SLURM, succeeds=succeeds)
    return {
        name: space.call("scontrol", "show", "job", number)
        for name, number in re.findall(r"slurm_logs/rule_\w+/[0-9a-f]+_(\w+)/(\d+)", space.output)
    }


def listening(processes):
    return {
        connection.laddr.ip.removeprefix("::ffff:")
        for process in processes
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    argsift.init_workspace(folder / "sample")
    space = Workspace(folder / "sample")
    (folder / "watcher").mkdir()
    (folder / "watcher/sitecustomize.py").write_text(WATCHER)
    space.environment |= {"PYTHONPATH": str(folder / "watcher"), "WATCHED": str(folder / "seen")}
    space.jobs = on_slurm(space)
    space.seen = set((folder / "seen").read_text().splitlines())
    return space


@pytest.fixture
def s3(tmp_path):
    """The address of a SeaweedFS on loopback, with one bucket."""
    with ExitStack() as stack:
        free = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(8)]
        ports = [server.getsockname()[1] for server in free]
    services = ("master", "volume", "filer", "s3")
    flags = [f"-{service}.port{kind}" for kind in ("", ".grpc") for service in services]
    identity = {"name": "test", "credentials": [MADE_UP_KEYS], "actions": ["Admin"]}
    (tmp_path / "s3.json").write_text(json.dumps({"identities": [identity]}))
    (tmp_path / "weed").mkdir()
    command = [
        *("weed", "server", "-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-dir=weed"),
        *("-master.telemetry=false", "-master.volumeSizeLimitMB=256", "-s3.port.iceberg=0"),
        *("-s3.config=s3.json", "-volume.preStopSeconds=0"),
        *(f"{flag}={port}" for flag, port in zip(flags, ports, strict=True)),
    ]
    with (tmp_path / "weed.log").open("w") as log:
        server = psutil.Popen(command, cwd=tmp_path, stdout=log, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + 120
        while ports[3] not in {connection.laddr.port for connection in server.net_connections()}:
            assert server.poll() is None and time.monotonic() < deadline, log.name
            time.sleep(0.5)
        assert listening([server]) == {"127.0.0.1"}
        subprocess.run(
            ["weed", "shell", f"-master=127.0.0.1:{ports[0]}.{ports[4]}"],
            input=b"s3.bucket.create -name argsift\n",
            cwd=tmp_path,
            check=True,
            timeout=120,
        )
        yield f"http://127.0.0.1:{ports[3]}"
    finally:
        server.terminate()
        server.wait()
        for port in ports:
            for leftover in Path("/tmp").glob(f"seaweedfs-*-{port}.sock"):
                leftover.unlink()


def test_slurm_listens_on_loopback_only():
    pid_files = Path(os.environ["SLURM_CONF"]).parent.glob("*.pid")
    addresses = listening(psutil.Process(int(file.read_text())) for file in pid_files)
    assert addresses and all(address.startswith("127.") for address in addresses)


def test_a_failed_job_is_not_recorded_and_the_next_run_goes_on(tmp_path):
    own = {"pairs": PAIRS | {"path": "pairs.csv"}}
    space = Workspace.create(tmp_path, own_corpora=own, systems={"tfidf": TFIDF})
    (tmp_path / "pairs.csv").write_text("wrong,columns\n1,2\n")
    assert set(on_slurm(space, succeeds=False)) == {"prepare_own__pairs"}
    assert "Error:" in space.read("logs/prepare_own__pairs.log")
    assert "prepare_own" not in space.read("dvc.lock")

    (tmp_path / "pairs.csv").write_text(space.read(PAIRS["path"]))
    assert SUMMARIES - {"check"} < set(on_slurm(space))
    space.assert_up_to_date()


def test_the_sample_runs_with_the_resources_of_each_kind_of_stage(sample):
    sample.assert_up_to_date()
    assert sample.run("dvc") == set()
    assert "minilm_classifier" in sample.read("results/scores.csv")
    heavy, light = sample.jobs["train_system__minilm_classifier__0"], sample.jobs["tune"]
    assert "MinMemoryNode=16000M" in heavy and "gres:gpu" in heavy.replace("/", ":")
    assert "MinMemoryNode=8000M" in light and "gpu" not in light
    assert not {"check", "fetch_own__votes__csv"} & set(sample.jobs)


def test_only_the_head_opens_dvc_s_locks_and_database(sample):
    assert sample.seen == {"head started", "head repository", "head database", "node started"}


def test_a_fresh_clone_pulls_from_s3_and_trains_nothing(sample, s3, tmp_path):
    (tmp_path / "empty").touch()
    environment = {k: v for k, v in sample.environment.items() if not k.startswith("AWS_")} | {
        "AWS_ACCESS_KEY_ID": MADE_UP_KEYS["accessKey"],
        "AWS_SECRET_ACCESS_KEY": MADE_UP_KEYS["secretKey"],
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "empty"),
        "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "empty"),
    }
    origin, clone = Workspace(sample.folder), Workspace(tmp_path / "clone")
    origin.environment = clone.environment = environment
    origin.call("dvc", "remote", "add", "--force", "--default", "store", "s3://argsift/sample")
    origin.call("dvc", "remote", "modify", "store", "endpointurl", s3)
    origin.call("dvc", "push", "--run-cache")
    origin.commit()
    origin.call("git", "clone", "--quiet", ".", str(clone.folder))

    assert not (clone.folder / "results").exists()
    clone.call("dvc", "pull", "--run-cache")
    clone.assert_up_to_date()
    assert clone.run("snakemake") == clone.run("dvc") == set()
    for page in ("results/report.html", "results/maps/high_street/report.html"):
        assert clone.read(page) == origin.read(page)


def test_a_large_collection_is_mapped_in_shards_and_a_new_file_redoes_one(sample, monkeypatch):
    monkeypatch.chdir(sample.folder)
    comments = pd.read_csv("data/sample/comments.csv")
    Path("data/large").mkdir()
    # Made up: the sample's comments, repeated until they count as a large collection.
    for number in range(3):
        pd.concat([comments[number::3]] * 24).to_csv(f"data/large/{number}.csv", index=False)
    entry = sample.params["maps"]["high_street"] | {"input": "data/large"}
    sample.edit(maps={"high_street": entry})

    def scored_shards():
        jobs = [name for name in on_slurm(sample) if name.startswith("score_shard")]
        return [name for name in jobs if "Finding" in sample.read(f"logs/{name}.log")]

    assert len(scored_shards()) > 1
    pd.read_csv("data/large/0.csv")[:1].assign(
        comment="Cars make the air dirty for us all."
    ).to_csv("data/large/new.csv", index=False)
    assert len(scored_shards()) == 1

    whole = argsift.map_arguments("data/large", **entry["options"]).sentences
    sharded = pd.read_parquet("results/maps/high_street/sentences.parquet")
    pd.testing.assert_frame_equal(sharded, whole, check_dtype=False, atol=2e-4)
