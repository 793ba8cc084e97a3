"""MACE and majority vote on real crowd votes: python -m benchmarks.crowd MIRROR"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import get_args

import pandas as pd

from argsift import consolidate_votes
from argsift.crowd.options import Method


def snow_votes(path: Path) -> tuple[pd.DataFrame, pd.Series]:
    """A row an item and a column a worker, with the gold labels in a .key file."""
    grid = pd.read_csv(path, header=None, dtype=str)
    votes = grid.stack().dropna().rename_axis(["item", "worker"]).reset_index(name="label")
    return votes, pd.Series(path.with_suffix(".key").read_text().split())


def main(mirror: Path) -> None:
    tasks = {
        name: snow_votes(mirror / f"votes_snow/{name}.csv") for name in ("rte", "temporal", "wsd")
    }
    convarg = mirror / "votes_convarg"
    published = pd.read_csv(convarg / "published_labels.csv").set_index("item")["label"]
    for method in get_args(Method):
        for name, (votes, gold) in tasks.items():
            accuracy = (consolidate_votes(votes, method=method).labels["label"] == gold).mean()
            print(f"{method} {name}: accuracy {accuracy:.3f}")
        with tempfile.TemporaryDirectory() as folder:
            out, started = Path(folder, "labels.csv"), time.perf_counter()
            command = [sys.executable, "-m", "argsift", "consolidate", str(convarg / "votes.csv")]
            subprocess.run([*command, "--method", method, "--out", out], check=True)
            seconds = time.perf_counter() - started
            labels = pd.read_csv(out).set_index("item")["label"]
        agreement = (labels[published.index] == published).mean()
        print(f"{method} convarg: agreement {agreement:.3f}, whole command {seconds:.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
