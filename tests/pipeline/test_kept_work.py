"""`init --update` and `check` delete nothing that a person made."""

import errno
import hashlib
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from argsift import InputError, init_workspace
from argsift_lab import workspace
from stages.fingerprints import write_fingerprints
from stages.leftovers import remove_leftovers
from stages.validation import validated
from tests.tiny import ROOT
from tests.workspace import PAIRS, Workspace, sample_params_with

EDITS = ["dvc.yaml", "stages/mine.py", "workflow/presets/cpu.yaml", "data/sample/pairs.csv"]


@pytest.fixture
def space(tmp_path, monkeypatch):
    """Without the library, which is most of what there is to copy."""
    (tmp_path / "library").mkdir()
    (tmp_path / "library/old.py").write_text("")
    for package in ("src/argsift", "src/argsift_lab"):
        monkeypatch.setitem(workspace.CODE, package, tmp_path / "library")
    init_workspace(tmp_path / "space")
    (tmp_path / "library/old.py").rename(tmp_path / "library/new.py")
    return Workspace(tmp_path / "space")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_an_untouched_workspace_updates_without_a_commit(space):
    space.add("stages/__pycache__/check.pyc", "")
    for preset in (None, "cpu", None, "paper"):
        init_workspace(space.folder, preset=preset, update=True)
    assert [file.name for file in (space.folder / "src/argsift").iterdir()] == ["new.py"]


def test_an_update_names_uncommitted_work_and_changes_nothing(space, caplog):
    for path in [*EDITS, "params.yaml"]:
        space.add(path, "# mine\n")
    before = contents(space.folder)
    with pytest.raises(InputError, match="not committed") as refusal:
        init_workspace(space.folder, update=True)
    assert str(refusal.value).split("\n")[1:-1] == [f"  {path}" for path in sorted(EDITS)]
    with pytest.raises(InputError, match="params.yaml"):
        init_workspace(space.folder, preset="cpu", update=True)
    assert contents(space.folder) == before

    space.commit()
    init_workspace(space.folder, update=True)
    assert "# mine" not in space.read("dvc.yaml")
    assert "dvc.yaml" in caplog.text
    assert "# mine" in space.read("stages/mine.py")
    assert "# mine" in space.read("params.yaml")


def test_a_full_disk_gives_one_line_and_leaves_things_as_they_were(space, monkeypatch):
    before, write_bytes = contents(space.folder), Path.write_bytes

    def fills_up(path, content):
        if path.name == "check.py":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", fills_up)
    for folder in (space.folder, space.folder.with_name("new")):
        with pytest.raises(InputError) as refusal:
            init_workspace(folder, update=True)
        assert str(refusal.value) == f"Cannot write {folder}: No space left on device."
    assert contents(space.folder) == before
    assert not space.folder.with_name("new").exists()


def test_check_removes_only_tables_that_a_stage_wrote_and_nothing_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dropped = ["data/prepared/dropped", "results/study/mini/predictions/dropped"]
    written = [*dropped, "data/prepared/input", "data/prepared/sample_pairs"]
    edited, mine = "results/predictions/edited", ["data/prepared/mine", "results/predictions/mine"]
    for stem in [*written, edited, *mine]:
        Workspace(tmp_path).add(f"{stem}.parquet", "edited" if stem == edited else "table")
    md5 = hashlib.md5(b"table").hexdigest()
    outs = [{"path": f"{stem}.parquet", "md5": md5} for stem in [*written, edited]]
    YAML().dump({"stages": {"any": {"outs": outs}}}, Path("dvc.lock"))
    before = set(contents(Path()))

    own = PAIRS | {"path": str(tmp_path / "data/prepared/input.parquet")}
    remove_leftovers(validated(sample_params_with("own_corpora.reused", own)))
    assert before - set(contents(Path())) == {Path(f"{stem}.parquet") for stem in dropped}


@pytest.mark.parametrize("key", ["labels", "key_points", "edits"])
def test_a_map_s_optional_file_is_a_dependency(tmp_path, monkeypatch, key):
    monkeypatch.chdir(tmp_path)
    params = validated(sample_params_with(f"maps.high_street.{key}", "mine.csv"))
    with pytest.raises(InputError, match=f"maps.high_street.{key}: there is no file mine.csv"):
        write_fingerprints(params)
    fingerprints = set()
    for content in ("one", "two"):
        Path("mine.csv").write_text(content)
        write_fingerprints(params)
        fingerprints.add(Path("results/inputs/maps.high_street.json").read_text())
    assert len(fingerprints) == 2
    assert [link.read_text() for link in Path("data/linked").glob("*mine.csv")] == ["two"]


def test_every_local_model_has_a_fingerprint_that_a_stage_depends_on(tmp_path, monkeypatch):
    params = (ROOT / "params.yaml").read_text()
    params = params.replace("sentence-transformers/all-MiniLM-L6-v2", "local")
    monkeypatch.chdir(tmp_path)
    Workspace(tmp_path).add("local/config.json", "{}")
    write_fingerprints(validated(YAML(typ="safe").load(params)))
    graph = (ROOT / "dvc.yaml").read_text()
    found = [file for file in Path("results/inputs").iterdir() if "config.json" in file.read_text()]
    sections = {file.name.split(".")[0] for file in found}
    assert sections == {"systems", "embedders", "exports", "study_runs"}
    assert all(f"results/inputs/{section}." in graph for section in sections)
