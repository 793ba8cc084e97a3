"""Train a BiLSTM on each fold's token vectors, and predict the fold's dev and test sentences."""

import hashlib
from pathlib import Path

import pandas as pd

from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.systems.embedders.store import TokenStore
from argsift_lab.systems.lstm.classifier import LstmClassifier
from argsift_lab.training.recipe import LstmRecipe
from stages.folds import predict_folds
from stages.script import params, run


def main(key: str, seed: int, split: Path, tokens: Path, out: Path) -> None:
    recipe, store = LstmRecipe(**params(key)), TokenStore(tokens)

    def predict(fold: pd.DataFrame) -> pd.DataFrame:
        model = LstmClassifier.train(fold[fold["role"] == "train"], store, recipe, seed)
        rows = fold[fold["role"] != "train"].copy()
        rows[PROBABILITY_COLUMNS] = model.probabilities(rows)
        return rows

    with tokens.open("rb") as file:
        vectors = hashlib.file_digest(file, "sha256").hexdigest()
    predict_folds(split, (recipe, seed, vectors), predict, out)


if __name__ == "__main__":
    run(main)
