"""Train a classifier on each fold, and predict the fold's dev and test sentences."""

from pathlib import Path

import pandas as pd

from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.recipe import ClassifierTraining
from stages.folds import for_each_seed, predict_folds
from stages.script import params, run


def main(key: str, seed: int, split: Path, out: Path) -> None:
    recipe = ClassifierTraining(**params(key))
    frozen = FrozenStates(recipe)

    def predict(fold: pd.DataFrame, seed: int) -> pd.DataFrame:
        model = StanceClassifier.train(fold[fold["role"] == "train"], recipe, seed, frozen)
        rows = fold[fold["role"] != "train"].copy()
        rows[PROBABILITY_COLUMNS] = model.probabilities(list(rows["topic"]), list(rows["sentence"]))
        return rows

    predict_folds(split, (recipe, seed), for_each_seed(predict, recipe.seeds_from(seed)), out)


if __name__ == "__main__":
    run(main)
