"""Train one of the two parts of an exported model, and save the weights that changed."""

from pathlib import Path

import pandas as pd

from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.systems.similarity.bi_encoder import BiEncoder
from argsift_lab.training.recipe import AnyClassifierRecipe, SimilarityRecipe
from argsift_lab.training.weights import save_weights
from stages.script import entry, run


def main(name: str, part: str, rows: Path, out: Path) -> None:
    key, seed = f"exports.{name}.{part}", entry(int, f"exports.{name}.seed")
    table = pd.read_parquet(rows)
    if part == "classification":
        classifier = StanceClassifier.train(table, entry(AnyClassifierRecipe, key), seed)
        save_weights(classifier.checkpoint, out, classifier.linear_head)
    else:
        encoder = BiEncoder.train(table, entry(SimilarityRecipe, key), seed)
        save_weights(encoder.checkpoint, out)


if __name__ == "__main__":
    run(main)
