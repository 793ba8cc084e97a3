"""Which edits reach which stages of dvc.yaml."""

import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from argsift_lab.systems.core.registry import system_file
from stages.imports import PLUMBING, imported_files
from tests.tiny import ROOT

STAGES = {
    name: stage.get("do", stage)
    for name, stage in YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"].items()
}
TRANSFORMERS = {
    *("train_classifier", "train_similarity", "train_system", "train_adapter", "distil"),
    *("study_train", "study_pretrain", "study_train_pretrained"),
}


def stages_that_depend_on(path):
    return {
        name for name, stage in STAGES.items() if any(map(Path(path).is_relative_to, stage["deps"]))
    }


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_depends_on_all_the_code_that_can_change_its_output(name):
    stage = STAGES[name]
    used = imported_files(ROOT / "stages" / (re.search(r"stages\.(\w+)", stage["cmd"])[1] + ".py"))
    if kind := re.search(r"--kind (\w+)", stage["cmd"]):
        used |= imported_files(system_file(kind[1]))
    paths = [file.relative_to(ROOT) for file in used]
    assert [str(path) for path in paths if name not in stages_that_depend_on(path)] == []
    code = [dep for dep in stage["deps"] if dep.startswith(("src", "stages"))]
    assert [dep for dep in code + PLUMBING if not (ROOT / dep).exists()] == []


def test_imports_are_followed_in_every_form(tmp_path):
    (tmp_path / "sibling.py").write_text("import argsift.stances")
    (tmp_path / "first.py").write_text(
        "from argsift.errors import InputError\n"
        "from argsift.tables import write_table\n"
        "from . import sibling\n"
        "def later():\n    from argsift_lab.corpora import subjects\n"
    )
    found = {file.name for file in imported_files(tmp_path / "first.py")}
    assert found == {"first.py", "sibling.py", "stances.py", "subjects.py"}


@pytest.mark.parametrize(
    "path",
    [
        "src/argsift_lab/reports/results_page.py",
        "src/argsift_lab/reports/templates/study.html",
        "src/argsift_lab/evaluation/metrics.py",
        "src/argsift_lab/study_analysis/cells.py",
        "src/argsift_lab/corpora/catalogue.toml",
        "src/argsift_lab/systems/lstm/networks.py",
        "src/argsift_lab/systems/lstm/options.py",
        "src/argsift/errors.py",
        "src/argsift/cli",
        "src/argsift/models/shipped/model.json",
        "stages/train_lstm.py",
    ],
)
def test_these_edits_retrain_no_transformer(path):
    assert (ROOT / path).exists()
    assert TRANSFORMERS.isdisjoint(stages_that_depend_on(path))


def test_a_report_a_message_or_an_lstm_is_not_even_upstream_of_a_transformer():
    """Otherwise Snakemake would schedule the training, for DVC to skip."""
    import networkx
    from dvc.repo import Repo

    edited = ["src/argsift/errors.py", "src/argsift/cli", "src/argsift_lab/reports"]
    edited += ["src/argsift_lab/systems/lstm", "stages/report.py"]
    reached = set().union(*map(stages_that_depend_on, edited)) - {"check"}
    with Repo(ROOT) as repo:
        graph = repo.index.graph  # edges point upstream
    trainings = [stage for stage in graph if stage.name.split("@")[0] in TRANSFORMERS]
    upstream = set().union(*(networkx.descendants(graph, stage) for stage in trainings))
    names = {stage.name.split("@")[0] for stage in upstream}
    assert {"prepare_own", "mix", "study_draw"} <= names
    assert names.isdisjoint(reached)


def test_an_edit_of_the_training_loop_retrains_them():
    reached = stages_that_depend_on("src/argsift_lab/training/loop.py")
    assert TRANSFORMERS - {"train_system"} <= reached  # That one goes by its kind's fingerprint.
