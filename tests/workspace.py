"""Driving a pipeline workspace from outside, as a user does."""

import os
import re
import subprocess
import sys
from pathlib import Path

from ruamel.yaml import YAML

import argsift
from tests.tiny import ROOT

ENVIRONMENT = os.environ | {
    "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
    "OMP_NUM_THREADS": "1",
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
}
ENVIRONMENT.pop("ARGSIFT_MIRROR", None)
RUNNERS = {"snakemake": ["snakemake", "--cores", "2"], "dvc": ["dvc", "repro"]}
QUICK = [sys.executable, str(ROOT / "tests/pipeline/quick.py")]
COMMANDS = RUNNERS | {
    "quick dvc": [*QUICK, "dvc", "repro"],
    "quick snakemake": [*QUICK, "snakemake", "--cores", "1"],
}
REQUIRED = [
    *("format", "seeds", "corpora", "downloads", "own_corpora", "consolidate"),
    *("tune", "exports", "measures", "maps", "report"),
]
SUMMARIES = {"check", "tune", "cluster", "evaluate", "report"}


class Workspace:
    def __init__(self, folder):
        self.folder = folder
        self.environment = dict(ENVIRONMENT)

    @classmethod
    def create(cls, folder, **sections):
        """With the sections given. The required others are empty, and the optional left out."""
        argsift.init_workspace(folder)
        workspace = cls(folder)
        empty = {key: type(workspace.params[key])() for key in REQUIRED}
        workspace.write(empty | {"format": 2, "seeds": [0], "report": {"title": "Test"}} | sections)
        return workspace

    @property
    def params(self):
        return YAML(typ="safe").load(self.folder / "params.yaml")

    def write(self, params):
        YAML(typ="safe").dump(params, self.folder / "params.yaml")

    def edit(self, **sections):
        self.write(self.params | sections)

    def call(self, *command, succeeds=True):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

    def run(self, runner, *targets):
        """The stages whose commands ran, as opposed to being skipped or restored."""
        self.output = self.call(*COMMANDS[runner], *targets)
        return set(re.findall(r"Running stage '(.+?)'", self.output))

    def fail(self, runner, *targets):
        return self.call(*COMMANDS[runner], *targets, succeeds=False)

    def scheduled(self):
        return set(re.findall(r"^(?:local)?rule (\w+):", self.call("snakemake", "-n"), re.M)) - {
            "all"
        }

    def assert_up_to_date(self):
        assert self.call("dvc", "status", "--json").strip() == "{}"
        assert self.scheduled() == set()

    def commit(self):
        self.call("git", "add", "--all")
        self.call("git", "commit", "--quiet", "--allow-empty", "--message", "Results")

    def add(self, path, text):
        """Appends to a file, or makes it."""
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (self.folder / path).open("a", encoding="utf-8") as file:
            file.write(text)

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")


def sample_params_with(dotted_key, value):
    params = section = Workspace(ROOT).params
    *path, last = dotted_key.split(".")
    for part in path:
        section = section[part]
    section[last] = value
    return params


PAIRS = {
    "path": "data/sample/pairs.csv",
    "shape": "pairs",
    "labels": {"no": 0, "some": 0.7, "high": 1},
}
FOLDS = {"method": "topic_folds", "folds": 2, "dev": 1}
TFIDF = {"kind": "untrained", "corpus": "pairs", "split": FOLDS, "train": {"model": "tfidf"}}

# A kind of system that needs no PyTorch. While the file `hold` exists, its second fold waits.
TOY_KIND = """
import os
import time
from pathlib import Path

import numpy as np

from argsift.settings import Settings
from argsift_lab.systems.core.protocol import System


class Toy(System):
    task = "similarity"

    class Recipe(Settings):
        model: str

    def predict(self, training, rows, seed):
        print("threads:", os.environ["OMP_NUM_THREADS"])
        while rows["fold"].iloc[0] == 1 and Path("hold").exists():
            time.sleep(0.1)
        scale = float(Path(self.recipe.model, "scale.txt").read_text())
        return scale * np.random.default_rng(seed).random(len(rows))
"""


def toy_workspace(folder):
    toy = {"kind": "toy", "corpus": "pairs", "split": FOLDS, "train": {"model": "my_model"}}
    space = Workspace.create(
        folder, own_corpora={"pairs": PAIRS}, systems={"tiny": toy}, tune={"step": 0.2}
    )
    space.add("src/argsift_lab/systems/toy/system.py", TOY_KIND)
    space.add("my_model/scale.txt", "1")
    return space
