import socket
import sys

import pytest

import argsift
from tests.tiny import SAMPLE
from tests.workspace import Workspace


def test_consolidate(tmp_path):
    (tmp_path / "votes.csv").write_text("Item;Worker;Label\n007;a;NA\n007;b;NA\n8;a;=x\n")
    options = ["--method", "majority", "--workers", "workers.csv"]
    Workspace(tmp_path).call("argsift", "consolidate", "votes.csv", "--out", "out.csv", *options)
    assert (tmp_path / "out.csv").read_text(
        "utf-8-sig"
    ) == "item,label,confidence\n007,NA,1.0\n8,'=x,1.0\n"
    assert (tmp_path / "workers.csv").read_text(
        "utf-8-sig"
    ) == "worker,votes,competence\na,2,1.0\nb,1,1.0\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("map absent.csv --topic x --out map", "absent.csv does not exist."),
        ("consolidate in.csv --out in.csv", "in.csv is in use"),
        ("similarity in.csv --out out.csv", "in.csv has no column 'topic'"),
        ("init .", "not empty and not a workspace"),
    ],
)
def test_bad_input_exits_2_with_one_message(tmp_path, monkeypatch, capsys, arguments, message):
    from argsift.cli import main

    (tmp_path / "in.csv").write_text("a,b\n1,2\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["argsift", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_missing_model_with_no_network_gives_one_message(tmp_path):
    user = Workspace(tmp_path)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        user.environment |= {
            "ARGSIFT_CACHE": str(tmp_path / "converted"),
            "HF_ENDPOINT": hub,
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "NO_PROXY": "127.0.0.1",
        }
        command = ["argsift", "map", SAMPLE / "comments.csv", "--topic", "x", "--out", "map"]
        (line,) = user.call(*command, succeeds=False).splitlines()
    assert "Cannot load the model" in line and "network connection" in line


def test_the_command_starts_without_the_heavy_libraries(tmp_path):
    script = "import sys, argsift.cli; print({'pandas', 'torch'} & set(sys.modules))"
    assert Workspace(tmp_path).call(sys.executable, "-c", script) == "set()\n"


def test_updating_a_workspace_replaces_its_code_and_keeps_its_params(tmp_path):
    argsift.init_workspace(tmp_path)
    (tmp_path / "params.yaml").write_text("mine")
    (tmp_path / "stages/tune.py").write_text("old")
    with pytest.raises(argsift.InputError, match="--update"):
        argsift.init_workspace(tmp_path)
    with pytest.raises(argsift.InputError, match=r"not committed:\s+stages/tune.py"):
        argsift.init_workspace(tmp_path, update=True)
    (tmp_path / "stages/tune.py").unlink()
    argsift.init_workspace(tmp_path, update=True)
    assert (tmp_path / "params.yaml").read_text() == "mine"
    assert "def main" in (tmp_path / "stages/tune.py").read_text()
