"""Which edits reach which stages of dvc.yaml."""

import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from argsift import InputError
from stages.fingerprints import code_of_stages
from stages.imports import PLUMBING, SHIPPED_MODELS, Code
from tests.tiny import ROOT
from tests.workspace import Workspace

STAGES = {
    name: stage.get("do", stage)
    for name, stage in YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"].items()
}
TRANSFORMERS = [
    *("systems.classifiers", "systems.similarity", "stages.train", "stages.train_adapter"),
    *("stages.study_train", "stages.study_pretrain"),
]


@pytest.fixture(scope="module")
def code():
    return code_of_stages(ROOT, {kind: kind for kind in ("classifiers", "similarity")})


def reached_by(path, code):
    assert (ROOT / path).exists()
    return {
        key for key, files in code.items() if any(Path(file).is_relative_to(path) for file in files)
    }


def test_every_stage_depends_on_the_fingerprint_of_its_script(code):
    for name, stage in STAGES.items():
        if name != "check":
            script = re.search(r"stages\.\w+", stage["cmd"])[0]
            assert script in code and f"results/inputs/{script}.json" in stage["deps"]
    assert [path for path in [*PLUMBING, SHIPPED_MODELS] if not (ROOT / path).exists()] == []


def test_imports_are_followed_in_every_form_and_bring_their_packages_and_data(tmp_path):
    used = {
        "src/argsift_lab/kind/system.py": """
from importlib import import_module
import argsift.top
from argsift.errors import InputError
from . import sibling
from ..other.names import NAME
def later():
    from argsift import room
    import_module("argsift.late")
""",
        "src/argsift_lab/kind/__init__.py": "from argsift_lab.kind.setup import *",
        **dict.fromkeys(
            [
                *("src/argsift_lab/kind/" + name for name in ("sibling.py", "setup.py")),
                *("src/argsift_lab/kind/" + name for name in ("words.txt", "lists/more.txt")),
                *("src/argsift_lab/__init__.py", "src/argsift_lab/other/names.py"),
                *("src/argsift/top.py", "src/argsift/late.py", "src/argsift/room/__init__.py"),
            ],
            "",
        ),
    }
    unused = ["errors.py", "__init__.py", "page.css", "room/idle.py", "room/__pycache__/idle.pyc"]
    for path, text in (used | {f"src/argsift/{name}": "" for name in unused}).items():
        Workspace(tmp_path).add(path, text)
    start = Path("src/argsift_lab/kind/system.py")
    assert set(Code(tmp_path).used_by(start)) == set(used)

    Workspace(tmp_path).add(start, "from argsift import load_model\n")
    assert "src/argsift/__init__.py" in Code(tmp_path).used_by(start)
    Workspace(tmp_path).add(start, "def (\n")
    with pytest.raises(InputError, match="system.py, line 11"):
        Code(tmp_path).used_by(start)


@pytest.mark.parametrize(
    "path",
    [
        "src/argsift_lab/reports",
        "src/argsift_lab/evaluation",
        "src/argsift_lab/study_analysis",
        "src/argsift_lab/corpora",
        "src/argsift_lab/systems/lstm",
        "src/argsift/errors.py",
        "src/argsift/cli",
        SHIPPED_MODELS,
        "stages/train_lstm.py",
    ],
)
def test_these_edits_retrain_no_transformer(path, code):
    assert reached_by(path, code).isdisjoint(TRANSFORMERS)


@pytest.mark.parametrize(
    "path", ["src/argsift/cli", "src/argsift_lab/reports", "src/argsift_lab/systems/lstm"]
)
def test_these_edits_are_not_even_upstream_of_a_transformer(path, code):
    """Otherwise Snakemake would schedule the training, for DVC to skip."""
    upstream = ["fetch", "prepare", "consolidate", "extend", "split", "mix", "study_draw"]
    assert reached_by(path, code).isdisjoint(f"stages.{script}" for script in upstream)


def test_an_edit_of_the_training_loop_retrains_them(code):
    assert set(TRANSFORMERS) - reached_by("src/argsift_lab/training/loop.py", code) == {
        "stages.train"  # It serves every kind, each of which has its own fingerprint.
    }
