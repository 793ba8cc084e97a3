"""Train a student on its teacher's soft labels, and save the weights that changed."""

from pathlib import Path

import pandas as pd

from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.training.recipe import AnyClassifierRecipe
from argsift_lab.training.weights import save_weights
from stages.script import entry, run


def main(name: str, rows: Path, out: Path) -> None:
    recipe = entry(AnyClassifierRecipe, f"students.{name}.classification")
    seed = entry(int, f"students.{name}.seed")
    student = StanceClassifier.distil(pd.read_parquet(rows), recipe, seed)
    save_weights(student.checkpoint, out, student.linear_head)


if __name__ == "__main__":
    run(main)
