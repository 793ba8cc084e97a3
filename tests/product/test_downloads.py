"""Fetching a base model. Each case is a process, since the hub reads its address at import."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hub import COMMIT, MockHub

FILES = {
    name: name.encode() * 99
    for name in ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
}
SCRIPT = """
import sys, time
from argsift.errors import InputError
from argsift.models.loading.hub import locate
from huggingface_hub.utils import disable_progress_bars
disable_progress_bars()  # as loading Transformers does
time.sleep = lambda _: None  # between retries
try:
    print(locate("some/model", sys.argv[1] or None))
except InputError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
"""


@pytest.fixture
def hub():
    with MockHub(dict(FILES)) as server:
        yield server


@pytest.fixture
def locate(hub, tmp_path):
    def run(revision=COMMIT, **variables):
        command, environment = [sys.executable, "-c", SCRIPT, revision], hub.environment(tmp_path)
        return subprocess.run(
            command, env=environment | variables, capture_output=True, text=True, timeout=60
        )

    return run


def files_found(run):
    assert run.returncode == 0, run.stderr
    return {file.name: file.read_bytes() for file in Path(run.stdout.strip()).iterdir()}


def last_message(run):
    """Before it come the hub's own notices of each new attempt."""
    assert run.returncode == 2 and "Traceback" not in run.stderr, run.stderr
    return run.stderr.splitlines()[-1]


@pytest.mark.parametrize(("revision", "missing_status"), [(COMMIT, 404), ("", 403)])
def test_a_download_shows_progress_and_is_the_last_use_of_the_network(
    hub, locate, revision, missing_status
):
    hub.missing_status = missing_status
    first = locate(revision, TQDM_POSITION="-1")  # which draws bars without a terminal
    assert files_found(first) == FILES and "model.safetensors: 100%" in first.stderr
    hub.requests.clear()
    second = locate(revision)
    assert (second.stdout, second.stderr, hub.requests) == (first.stdout, "", [])


@pytest.mark.parametrize(
    ("name", "fault", "cause"),
    [
        ("tokenizer.json", 503, "503"),
        ("tokenizer.json", 404, "has no tokenizer"),
        ("model.safetensors", "cut", "RemoteProtocolError"),
        ("config.json", 429, "429"),
    ],
)
def test_a_failed_download_ends_with_its_cause(hub, locate, name, fault, cause):
    hub.faults[name] = fault
    assert cause in last_message(locate())


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_a_busy_hub_is_waited_for(hub, locate, name):
    hub.faults[name], hub.lasts = 429, 2
    assert files_found(locate()) == FILES
    assert hub.requests.count(name) > 2


def test_the_hubs_own_variable_hides_the_progress(locate):
    run = locate(TQDM_POSITION="-1", HF_HUB_DISABLE_PROGRESS_BARS="1")
    assert files_found(run) == FILES and "%" not in run.stderr


def test_a_cache_that_lacks_the_tokenizer_is_completed(locate):
    folder = Path(locate().stdout.strip())
    (folder / "tokenizer.json").unlink()
    assert files_found(locate()) == FILES


def test_other_layouts_are_fetched_whole(hub, locate):
    del hub.files["tokenizer.json"], hub.files["model.safetensors"]
    index = json.dumps({"weight_map": {"a": "1.safetensors", "b": "2.safetensors"}})
    hub.files |= {"vocab.json": b"v", "merges.txt": b"m", "1.safetensors": b"1"}
    hub.files |= {"2.safetensors": b"2", "model.safetensors.index.json": index.encode()}
    assert files_found(locate()) == hub.files


@pytest.mark.parametrize(("variable", "scheme"), [("HTTP_PROXY", "http"), ("ALL_PROXY", "socks5")])
def test_a_proxy_that_cannot_be_used_ends_with_its_cause(hub, locate, variable, scheme):
    """The mock hub stands in for the proxy, and asks for a password."""
    hub.faults["config.json"] = 407
    message = last_message(locate(**{variable: f"{scheme}://{hub.address}"}))
    assert ("407" if scheme == "http" else "SOCKS") in message
