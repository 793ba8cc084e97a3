"""A workspace of an earlier release updates, and its params.yaml then asks for the same runs."""

import re
import subprocess
import sys
import zipfile

import pytest
from ruamel.yaml import YAML

import argsift
from argsift_lab.workspace import PRESETS
from argsift_lab.workspace_migration import migrated_params
from stages.validation import validated
from tests.released.test_stored import check_out
from tests.tiny import ROOT
from tests.workspace import Workspace

RELEASES = ["098113f", "b5678b8"]
KINDS = {"classifiers": "classifiers", "similarities": "similarity", "embeddings": "untrained"}


def loaded(content):
    return YAML(typ="safe").load(content)


def comments_in(content):
    """Those that are kept: not a student's, nor those inside brackets."""
    text = re.sub(r"(?s)# A faster classifier.*?\nmeasures:|\[[^]]*\]", "", content.decode())
    return set(re.findall(r"(?:^|\s)(# .*)", text, re.MULTILINE))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("release", RELEASES)
def test_a_released_preset_keeps_its_entries_and_comments(release, preset):
    show = ["git", "show", f"{release}:{PRESETS[preset]}"]
    if not (old := subprocess.run(show, cwd=ROOT, capture_output=True).stdout):
        pytest.skip(f"needs the commit {release}: clone with the whole history")
    expected = loaded(old.replace(b"src/argsift/models", b"src/argsift/models/shipped"))
    expected["format"] = 2
    expected.pop("students", None)
    for section, kind in KINDS.items():
        for name, entry in expected.pop(section).items():
            renamed = {key.replace("embed", "train"): value for key, value in entry.items()}
            expected.setdefault("systems", {})[name] = renamed | {"kind": kind}

    new = migrated_params(old)
    assert loaded(new) == expected
    validated(expected)
    assert comments_in(old) == comments_in(new)
    assert migrated_params(new) is None


def test_anchors_survive_sections_in_any_order_and_style():
    new = migrated_params(b"""
format: 1
classifiers: {}
lstms: {first: {split: &split {method: given}}}
embeddings:
  one: &one {<<: {embed: {model: tfidf}}, split: *split}  # Mine.
  two: {<<: *one, corpus: b}
  three: *one
similarities:
maps: {a: {model: "./src/argsift/models/"}, b: {model: /else/src/argsift/models}}
""")
    one = {"kind": "untrained", "train": {"model": "tfidf"}, "split": {"method": "given"}}
    assert loaded(new)["systems"] == {"one": one, "two": one | {"corpus": "b"}, "three": one}
    models = [entry["model"] for entry in loaded(new)["maps"].values()]
    assert models == ["./src/argsift/models/shipped", "/else/src/argsift/models"]
    assert b"# Mine." in new


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_workspace_updates_and_loses_nothing(tmp_path, release, caplog):
    old = Workspace(check_out(release, tmp_path / "release"))
    old.environment["PYTHONPATH"] = str(old.folder / "src")
    old.call(sys.executable, "-m", "argsift", "init", tmp_path / "mine")
    space = Workspace(tmp_path / "mine")
    has_record = (space.folder / "workflow/written.txt").exists()
    if not has_record:
        space.add("stages/tune.py", "# Mine.\n")
    params = space.read("params.yaml")

    argsift.init_workspace(space.folder, update=True)
    assert space.read("old_params.yaml") == params and "old_params.yaml" in caplog.text
    assert not (space.folder / "src/argsift/mapping").exists()
    assert (space.folder / "old_code.zip").exists() != has_record
    if not has_record:
        assert b"# Mine." in zipfile.ZipFile(space.folder / "old_code.zip").read("stages/tune.py")
    space.call("dvc", "repro", "--single-item", "check")
    assert "minilm_classifier" in space.read("results/plan.json")
    assert (space.folder / space.params["maps"]["high_street"]["model"] / "model.json").is_file()
