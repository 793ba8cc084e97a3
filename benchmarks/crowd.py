"""MACE and majority vote on real crowd votes."""

from pathlib import Path
from typing import get_args

import pandas as pd

from argsift import consolidate_votes
from argsift.crowd.options import Method
from benchmarks.process import python, seconds


def snow_votes(path: Path) -> tuple[pd.DataFrame, pd.Series]:
    """A row an item and a column a worker, with the gold labels in a .key file."""
    grid = pd.read_csv(path, header=None, dtype=str)
    votes = grid.stack().dropna().rename_axis(["item", "worker"]).reset_index(name="label")
    return votes, pd.Series(path.with_suffix(".key").read_text().split())


def our_mace(mirror: Path, restarts: int, iterations: int) -> float:
    votes, _ = snow_votes(mirror / "votes_snow/rte.csv")
    consolidate_votes(votes, restarts=1, iterations=1)
    return seconds(lambda: consolidate_votes(votes, restarts=restarts, iterations=iterations))


def crowd_kit_mace(mirror: Path, restarts: int, iterations: int) -> float:
    from crowdkit.aggregation import MACE

    votes = snow_votes(mirror / "votes_snow/rte.csv")[0].rename(columns={"item": "task"})
    MACE(n_restarts=1, n_iter=1).fit_predict(votes)
    return seconds(lambda: MACE(n_restarts=restarts, n_iter=iterations).fit_predict(votes))


def methods(mirror: Path, folder: Path) -> list[list[str]]:
    """The figures of docs/votes.md."""
    convarg, out, table = mirror / "votes_convarg", folder / "labels.csv", []
    published = pd.read_csv(convarg / "published_labels.csv").set_index("item")["label"]
    for method in get_args(Method):
        cells = [method]
        for name in ("rte", "temporal", "wsd"):
            votes, gold = snow_votes(mirror / f"votes_snow/{name}.csv")
            accuracy = (consolidate_votes(votes, method=method).labels["label"] == gold).mean()
            cells.append(f"{name} {accuracy:.3f}")
        command = ["consolidate", convarg / "votes.csv", "--method", method, "--out", out]
        run = python("-m", "argsift", *command)
        labels = pd.read_csv(out).set_index("item")["label"]
        agreement = (labels[published.index] == published).mean()
        table.append([*cells, f"convarg {agreement:.3f} in {run.seconds:.1f} s"])
    return table
