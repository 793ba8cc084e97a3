"""After any edits, one run of either runner gives what a cold run gives.

ARGSIFT_EDIT_SEEDS=20 tries that many sets of random edits.
"""

import hashlib
import os
import random
import shutil

import pytest

from tests.tiny import SAMPLE
from tests.workspace import FOLDS, PAIRS, Workspace

KIND = "src/argsift_lab/systems/noise"
SYSTEM = """
from pathlib import Path

import numpy as np

from argsift.settings import Settings
from argsift_lab.systems import noise
from argsift_lab.systems.core.protocol import System
from argsift_lab.systems.noise import helper


class Noise(System):
    task = "similarity"

    class Recipe(Settings):
        model: str
        salt: int

    def predict(self, training, rows, seed):
        if Path("edit_meanwhile").exists():
            Path(self.recipe.model, "salt.txt").write_text("edited during the run")
        files = [Path(__file__).with_name("salt.txt"), Path(self.recipe.model, "salt.txt")]
        salts = [SALT, noise.SALT, helper.SALT, self.recipe.salt, seed, len(training)]
        salts += [len(file.read_text()) for file in files]
        return np.random.default_rng(salts).random(len(rows))


SALT = 0
"""
# The first leaves the corpus and its split fresh between `check` and a stale system.
SEEDS = range(2, 2 + int(os.environ.get("ARGSIFT_EDIT_SEEDS", 1)))
OUTPUTS = ["results", "data/downloads", "data/prepared", "data/splits"]


def set_param(space, dotted_key, value):
    params = section = space.params
    *path, last = dotted_key.split("/")
    for part in path:
        section = section[part]
    section[last] = value
    space.write(params)


def write_source(space, rows):
    """Every third pair of the sample, up to so many, as the source of a download."""
    header, *lines = (SAMPLE / "pairs.csv").read_bytes().splitlines(keepends=True)
    content = b"".join([header, *lines[::3][:rows]])
    (space.folder / "source.csv").write_bytes(content)
    return {"url": "source.csv", "sha256": hashlib.sha256(content).hexdigest()}


def rename_entry(space):
    space.edit(systems={"renamed": space.params["systems"]["mine"]})


def append(path, text):
    return lambda space: space.add(path, text)


def first_system(key, value):
    return lambda space: set_param(
        space, f"systems/{next(iter(space.params['systems']))}/{key}", value
    )


PARAMETERS = {
    "recipe": first_system("train/salt", 1),
    "split": first_system("split/seed", 1),
    "label": first_system("system", "another name"),
    "entry's name": rename_entry,
    "seeds": lambda space: space.edit(seeds=[1]),
    "tuning": lambda space: space.edit(tune={"step": 0.4}),
    "title": lambda space: space.edit(report={"title": "Another"}),
}
CODE = {
    "system": append(f"{KIND}/system.py", "SALT = 1\n"),
    "package": append(f"{KIND}/__init__.py", "SALT = 1\n"),
    "imported module": append(f"{KIND}/helper.py", "SALT = 1\n"),
    "file beside the code": append(f"{KIND}/salt.txt", "more"),
    "scoring": append("src/argsift/scoring/bootstrap.py", "RESAMPLES = 50\n"),
    "template": append("src/argsift_lab/reports/templates/results.html", "<p>More</p>"),
}
DATA = {
    "model": append("model/salt.txt", "more"),
    "download": lambda space: space.edit(downloads={"pairs.csv": write_source(space, 58)}),
    "lost output": lambda space: shutil.rmtree(space.folder / "data/splits"),
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    entry = {"kind": "noise", "corpus": "pairs", "split": FOLDS}
    space = Workspace.create(
        tmp_path_factory.mktemp("incremental"),
        own_corpora={"pairs": PAIRS | {"path": "data/downloads/pairs.csv"}},
        systems={"mine": entry | {"train": {"model": "model", "salt": 0}}},
        tune={"step": 0.3},
    )
    shutil.rmtree(space.folder / "src/argsift/models/shipped")  # Most of what there is to copy.
    space.edit(downloads={"pairs.csv": write_source(space, 60)})
    space.add(f"{KIND}/system.py", SYSTEM)
    for file in (f"{KIND}/__init__.py", f"{KIND}/helper.py", f"{KIND}/salt.txt", "model/salt.txt"):
        space.add(file, "SALT = 0\n")
    space.run("quick dvc")
    return space


def copy_of(space, folder):
    return Workspace(shutil.copytree(space.folder, folder, symlinks=True))


def outputs_of(space):
    files = (file for name in OUTPUTS for file in (space.folder / name).rglob("[!.]*"))
    return {
        str(file.relative_to(space.folder)): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in files
        # An entry that is gone leaves its split, which nothing reads.
        if file.is_file() and (file.parent.name != "splits" or file.stem in space.params["systems"])
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_one_run_after_random_edits_equals_a_cold_run(finished, tmp_path, seed):
    edited, draw = copy_of(finished, tmp_path / "edited"), random.Random(seed)
    for edits in (PARAMETERS, CODE, DATA):
        name = draw.choice(list(edits))
        print("Edit:", name)
        edits[name](edited)

    found = {}
    for runner in ("quick snakemake", "quick dvc"):
        space = copy_of(edited, tmp_path / runner)
        space.run(runner)
        found[runner] = outputs_of(space)

    for name in [*OUTPUTS, ".dvc/cache"]:
        shutil.rmtree(edited.folder / name, ignore_errors=True)
    (edited.folder / "dvc.lock").unlink()
    edited.run("quick dvc")
    cold = outputs_of(edited)
    assert found == {"quick snakemake": cold, "quick dvc": cold}
    assert cold["results/report.html"] != outputs_of(finished)["results/report.html"]


def test_a_run_fails_if_it_leaves_a_stage_stale(finished, tmp_path):
    space = copy_of(finished, tmp_path / "space")
    PARAMETERS["recipe"](space)
    space.add("edit_meanwhile", "")
    output = space.fail("quick snakemake", "results/predictions/mine.0.parquet")
    assert "stale after the run: check, train_system@mine-0." in output


def test_an_edited_source_is_refused_as_in_a_cold_run_and_so_is_code_that_check_has_not_seen(
    finished, tmp_path
):
    space = copy_of(finished, tmp_path / "space")
    CODE["package"](space)
    output = space.fail("quick dvc", "--force", "--single-item", "train_system")
    assert "noise/__init__.py has changed since `check` ran" in output
    write_source(space, 59)
    assert "put its new SHA-256 under `downloads`" in space.fail("quick dvc")
